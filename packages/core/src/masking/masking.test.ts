import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Failure } from "../failure/failure.ts";
import { CREDENTIALS, ORDINARY, S } from "../../test/masking-corpus.ts";
import { createMasker, maskText, type RedactionOptions } from "./masking.ts";
import { type FailureDetails, recordFailure } from "../failure/record-failure.ts";

const mask = (text: string, options?: RedactionOptions | false) => maskText(createMasker(options), text);
const everythingOf = (failure: Failure) => JSON.stringify(failure) + inspect(failure);

function record(value: unknown, error: unknown, details: Partial<FailureDetails> = {}) {
  const defaults = {
    step: "Step",
    pipeline: null,
    attempts: 1,
    originStep: null,
    originId: null,
    fannedOut: false,
  };
  return recordFailure({
    ...defaults,
    masker: createMasker(),
    context: [],
    input: { value },
    error,
    ...details,
  });
}

function thrownBy(action: () => unknown) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("It did not throw.");
}

describe("in text", () => {
  test.each(CREDENTIALS)("masks $masked", ({ text, masked }) => {
    expect(mask(text)).toBe(masked);
    expect(mask(masked)).toBe(masked);
  });

  test.each(CREDENTIALS)("masks inside JSON, at any depth, $masked", ({ text }) => {
    for (let depth = 0; depth < 3; depth++) {
      text = JSON.stringify({ body: text, after: depth });
      expect(mask(text)).not.toMatch(/hunter2|swordfish|battery|dTpw/);
    }
  });

  test.each(ORDINARY)("leaves alone %s", (text) => {
    expect(mask(text)).toBe(text);
    expect(mask(JSON.stringify({ text, after: 1 }))).toBe(JSON.stringify({ text, after: 1 }));
  });

  test("keeps JSON valid where the credential is a number, a list or an object", () => {
    const json = JSON.stringify(
      { otp: 123456, cookies: ["a=]"], auth: { user: { pin: "}" } }, after: 1 },
      null,
      2,
    );
    expect(JSON.parse(mask(json))).toEqual({
      otp: "[REDACTED]",
      cookies: "[REDACTED]",
      auth: "[REDACTED]",
      after: 1,
    });
  });

  test("masks a line of JSON wherever it was cut", () => {
    const line = JSON.stringify({ id: 1, body: JSON.stringify({ token: S }), auth: { a: [S] }, password: S });
    for (let cut = 0; cut < line.length; cut++) expect(mask(line.slice(0, cut))).not.toContain(S.slice(0, 2));
  });

  // Each would take minutes if any pattern went back over the text.
  test.each([
    ...String.raw`a \ " ' token token= token: token=" "token":[ "token":{"a": "token","a token=a& ://a: ://a:b/ :\ <token <token>
      sk- sk-aA npm_ --token Bearer eyJ eyJaaaaaaaa- password", ,a password=aaaaaaaa1 %22 @ 1 . PRIVATE
      value: value:" "name":"token"value: tokens:[ session= a: a:@tcp( :oracle:a:a/ "-u"a mysql"
      token_ token_a= tokenA >token</a> <a_name="token"> <value> <name> //a%3A %2F%2F %40 Headers.a:" SG. hooks.slack.com/services/ /bot1`.split(
      /\s+/,
    ),
    " ",
    "\n",
    ", ",
    "Bearer ",
    "basic ",
    "\ntoken:\n ",
    " -u a",
    "grant identified by ",
    "token ",
    "<token ",
    "PRIVATE KEY-----",
    "redis-cli ",
    "login -p '",
    'Headers.a: " header value',
    "Key (token)=(",
    "Key (a)=(",
    '<a name="token">',
    "failed to get token: ",
    "Unexpected token 'a', \"",
  ])("gets through half a megabyte of %j", (piece) => {
    for (const start of ["token ", "token=", '"token":', "token: "]) {
      const text = `${start}${piece.repeat(5e5 / piece.length)} is not valid JSON`;
      expect(mask(`password="${S}" ${text}`)).toMatch(/^password="\[REDACTED]" /);
    }
  });
});

describe("in elements", () => {
  class Account {
    password = S;
    toString() {
      return `bob/${this.password}`;
    }
  }

  test.each(
    Object.entries({
      "nested objects": { a: [{ b: { apiKey: S } }] },
      "a Map": new Map([["Authorization", S]]),
      "a Map under a key": { credentials: new Map([["a", S]]) },
      Headers: new Headers({ "x-api-key": S }),
      URLSearchParams: new URLSearchParams({ password: S }),
      "a URL": { url: new URL(`https://bob:${S}@example.com`) },
      "bytes of JSON": Buffer.from(JSON.stringify({ password: S })),
      "bytes under a key": { secret: Buffer.from(S) },
      "an instance under a key": {
        auth: new (class Key {
          text = S;
        })(),
      },
      "an instance that prints itself": new Account(),
      "an error": { error: new Error(`Cannot reach redis://:${S}@cache`) },
      "a field after a huge one": { photo: "x".repeat(2e7), password: S },
      "a line longer than the limit": JSON.stringify({ photo: "x".repeat(1e6), password: S }),
      "the end of a huge line": JSON.stringify({ photo: "x".repeat(2e7), password: S }),
      "the end of a huge field": { body: JSON.stringify({ photo: "x".repeat(2e7), password: S }) },
      "the end of huge bytes": Buffer.from(JSON.stringify({ photo: "x".repeat(2e7), password: S })),
      "a field after a huge list": { data: { rows: Array(1e6).fill({ a: "b" }) }, password: S },
      "a value before its name": [{ value: S, name: "password" }],
      "a list of tokens": { accessTokens: [S] },
      "an object of tokens": { tokens: { type: "a", access: S } },
      "a YAML block": `credentials:\n  pin: "${S}"\nport: 1`,
    }),
  )("masks %s, and the error that repeats it", (_, element) => {
    const error = new Error(`Refused ${S}.`, { cause: Object.assign(new Error(`No ${S}`), { code: S }) });
    const failure = record(element, error);
    expect(failure.exceptionMessage).toBe("Refused [REDACTED].");
    expect(everythingOf(failure)).not.toContain("hunter2");
  });

  test("masks any credential, at any level of JSON in JSON, and keeps the rest", () => {
    const key = fc.constantFrom("password", "API_KEY", "accessToken", "Set-Cookie", "client.secret");
    const secret = fc.string({ minLength: 1 }).map((text) => `Zq${text}Xv9Xv9`);
    fc.assert(
      fc.property(key, secret, fc.nat(3), (name, value, depth) => {
        const wrap = (inner: string) => {
          let element: unknown = { before: 1, [name]: inner, after: "kept" };
          for (let level = 0; level < depth; level++) element = { body: JSON.stringify(element) };
          return element;
        };
        const error = new Error(`${value} | ${JSON.stringify(value)} | ${encodeURIComponent(value)}`);
        const failure = record(wrap(value), error);
        expect(failure.inputElement).toBe(JSON.stringify(wrap("[REDACTED]")));
        expect(failure.exceptionMessage).toBe('[REDACTED] | "[REDACTED]" | [REDACTED]');
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test("masks a credential whatever text comes before it", () => {
    const pieces = String.raw`" ' \ : = , { } [ ] < > & @ :// -- a 1 token auth value u0022`.split(" ");
    const noise = fc.array(fc.constantFrom(...pieces, " ", "\n", "Bearer "), { maxLength: 8 });
    fc.assert(
      fc.property(noise, (parts) => !record({ a: parts.join(""), password: S }, "").inputElement.includes(S)),
      { seed: 4, numRuns: 10_000 },
    );
  });

  test("tells a count or a name in the context from a credential", () => {
    const context = { tokens: 512, session: "Morning", userSession: S, author: `a?token=${S}&b=1` };
    expect(record(null, "Bad", { context: [context] }).context).toEqual({
      ...context,
      userSession: "[REDACTED]",
      author: "a?token=[REDACTED]&b=1",
    });
  });

  test("masks the origin, custom text, context and the reason for missing bytes", () => {
    const failure = record(null, "Bad", {
      input: { value: { id: 1 }, toText: () => `id 1 for ${S}`, encoded: { error: `Cannot encode ${S}` } },
      origin: { value: `user=bob&password=${S}` },
      context: [{ who: S, apiKey: 12345, source: "sftp://app:swordfish@files/a", line: 3, token: null }],
    });
    expect(failure.context).toEqual({
      who: "[REDACTED]",
      apiKey: "[REDACTED]",
      source: "sftp://app:[REDACTED]@files/a",
      line: 3,
      token: null,
    });
    expect(failure.encodingError).toContain("Cannot encode [REDACTED]");
    expect(everythingOf(failure)).not.toContain("hunter2");
  });
});

describe("in errors", () => {
  const messageOf = (element: unknown, message: string) =>
    record(element, new Error(message)).exceptionMessage;

  test("masks a short secret only where it is quoted", () => {
    const failure = record(
      { user: "admin", password: "admin" },
      new Error(`The admin gave 'admin', "admin"`),
    );
    expect(failure.exceptionMessage).toBe(`The admin gave '[REDACTED]', "[REDACTED]"`);
    expect(failure.inputElement).toBe('{"user":"admin","password":"[REDACTED]"}');
  });

  test("masks a part of a credential, or its start", () => {
    expect(messageOf({ authorization: `Token ${S}` }, `No ${S}`)).toBe("No [REDACTED]");
    expect(messageOf({ cookie: `a=1; id=${S}` }, `No ${S}`)).toBe("No [REDACTED]");
    expect(messageOf({ token: S.repeat(3) }, `Got '${S}${S}...'`)).toBe("Got '[REDACTED]...'");
    expect(messageOf("password=p%40ss+word1", "No p@ss word1")).toBe("No [REDACTED]");
  });

  test("keeps what only describes a credential's object", () => {
    const authorization = {
      status: "declined",
      outcome: "blocked",
      amount: 12345678,
      code: "abcdef",
      raw: S,
    };
    for (const payment of [{ authorization }, JSON.stringify({ authorization })]) {
      expect(messageOf(payment, `Unknown status "declined", "blocked" for 12345678: "abcdef" ${S}`)).toBe(
        'Unknown status "declined", "blocked" for 12345678: "[REDACTED]" [REDACTED]',
      );
    }
    expect(messageOf({ secrets: { db: "swordfish" } }, "No swordfish")).toBe("No [REDACTED]");
  });

  test("masks the element's secrets, however short, in a row that Postgres lists", () => {
    expect(messageOf({ pw: "abc", token: S }, `Failing row contains (7, abc, null, ${S}).`)).toBe(
      "Failing row contains (7, [REDACTED], null, [REDACTED]).",
    );
  });

  test("masks the value of a header that fetch refuses", async () => {
    const error = await fetch("http://127.0.0.1/", { headers: { "x-shop": `${S}\n${S}` } }).catch(
      (thrown) => thrown,
    );
    expect(error.message).toContain(S);
    expect(everythingOf(record({}, error))).not.toContain("hunter2");
  });

  test("leaves a word alone that a secret merely starts with", () => {
    expect(messageOf({ password: "password123" }, "Weak password")).toBe("Weak password");
    expect(record({ password: "password" }, "").inputElement).toBe('{"password":"[REDACTED]"}');
  });

  test("masks each of thousands of secrets, however alike", () => {
    const users = Array.from({ length: 5000 }, (_, n) => ({
      token: `sk_live_${n}`,
      secret: `${n}-swordfish`,
    }));
    expect(messageOf(users, "No sk_live_4999, no 4321-swordfish")).toBe("No [REDACTED], no [REDACTED]");
  });

  test("drops what JSON.parse quotes, also in a cause and in an element", () => {
    const line = `{"id":1,"name":"Ann","password":${S},"city":"Lyon"}`;
    const error = thrownBy(() => JSON.parse(line));
    expect(String(error)).toContain("Zq7h");
    expect(record(line, error).exceptionMessage).toBe("Unexpected token 'Z', the text is not valid JSON");
    expect(everythingOf(record({ error }, new Error("Bad", { cause: error })))).not.toContain("Zq7h");
  });

  test("masks the stack of an error whose message was changed", () => {
    const error = new Error(`No ${S}`);
    expect(error.stack).toContain(S);
    error.message = "Changed";
    expect(record({ password: S }, error).stackTrace).toMatch(
      /^Error: Changed\nError: No \[REDACTED]\n +at /,
    );
  });

  test("never changes a fingerprint", () => {
    const error = new Error("Refused swordfish");
    const element = { password: "swordfish" };
    expect(record(element, error).fingerprint).toBe(
      record(element, error, { masker: createMasker(false) }).fingerprint,
    );
  });

  test("shows no part of a credential that a limit cuts through", () => {
    for (let gap = 0; gap < 40; gap++) {
      const message = `${"a ".repeat(8192).slice(gap)}redis://:swordfish@cache and ${S} ${"b ".repeat(999)}`;
      expect(messageOf({ token: S }, message)).not.toMatch(/sw|Zq/);
    }
  });
});

describe("options", () => {
  test("add keys, in any style, to the default ones", () => {
    const text = '{"cardNumber":"1","user_ssn":2,"lessn":3,"token":"4"} CARD-NUMBER=5';
    expect(mask(text, { keys: ["card_number", "ssn", "a(b"] })).toBe(
      '{"cardNumber":"[REDACTED]","user_ssn":"[REDACTED]","lessn":3,"token":"[REDACTED]"} CARD-NUMBER=[REDACTED]',
    );
    expect(
      mask("token_id=1 passport=2 ssn_spouse=3 ssn_type=4", { keys: ["token_id", "passport", "ssn"] }),
    ).toBe("token_id=[REDACTED] passport=[REDACTED] ssn_spouse=[REDACTED] ssn_type=4");
    expect(() => createMasker({ keys: [""] })).toThrow("must be a name");
  });

  test("add a function that sees every text", () => {
    const masker = createMasker({ text: (text) => text.replaceAll("Lyon", "*") });
    const error = new Error("Lyon", { cause: "Lyon" });
    expect(
      everythingOf(record({ city: "Lyon" }, error, { masker, context: [{ city: "Lyon" }] })),
    ).not.toContain("Lyon");
  });

  test("hide the whole text if that function fails", () => {
    for (const text of [() => JSON.parse("{"), () => undefined, () => Promise.reject(new Error("Late"))]) {
      expect(mask("Lyon", { text: text as never })).toBe("[REDACTED]");
    }
  });

  test("turn masking off", () => {
    const failure = record({ token: S }, `Bearer ${S}`, {
      masker: createMasker(false),
      context: [{ token: S }],
    });
    expect(failure).toMatchObject({
      inputElement: `{"token":"${S}"}`,
      exceptionMessage: `Bearer ${S}`,
      context: { token: S },
    });
  });
});
