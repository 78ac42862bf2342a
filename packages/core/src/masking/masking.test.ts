import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Failure } from "../failure/failure.ts";
import { createMasker, maskText, type RedactionOptions } from "./masking.ts";
import { type FailureDetails, recordFailure } from "../failure/record-failure.ts";

const S = "Zq7hunter2Xv9";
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

// «…» marks what must be masked. All else must stay.
const CREDENTIALS = String.raw`
{"user":"bob","password":"«S»","age":3}
{ "Pass_Word" : "«S with spaces, a } and a \" in it»" , "age": 3 }
{"db":{"dbPass":"«S»"},"X-API-Key":"«S»","client_secret":"«S»","refreshToken":"«S»"}
{"AWS_SECRET_ACCESS_KEY":"«S»","SECRET_KEY_BASE":"«S»","password2":"«S»","passwordHash":"«S»"}
{"password":"«S\\»","age":3}
{"user":"bob","password":"«S»
{"password":"«S"S»","age":3}
{"token":"«S,"password»":"«S»","age":3}
{"password" "«S»","age":3}
{"password""«S»","age":3}
{"password ":"«S»","Password (old)":"«S»","SecretString":"«S»","userpass":"«S»","license_key":"«S»"}
password=«=S»&header=Bearer%20«S»&age=3
<password>«<![CDATA[S]]>»</password>
{'password': '«S»', 'age': 3}
{ password: '«S»', age: 3 }
{password:«S»,age:3}
{"password"=>"«S»", "age"=>3}
{\u0022password\u0022:\u0022«S»\u0022,\u0022age\u0022:3}
{&quot;password&quot;:&quot;«S»&quot;,&quot;age&quot;:3}
body=%7B%22password%22%3A%22«S»%22%2C%22age%22%3A3%7D
7,"{""password"":""«S»"",""age"":3}",FR
[{"name":"Authorization","value":"«Token S»"},{"name":"Accept","value":"*/*"}]
[{"Key": "DB_PASSWORD", "Value": "«S»"}]
[["Cookie","«a=S»"],["Accept","*/*"]]
[["user","bob"],["password","«swordfish»"]]
["Host","example.com","X-Api-Key","«swordfish»","Accept","*/*"]
["user","bob","password","«S»"]
["mysql","--password","«swordfish»","shop"]
Command failed: mysql --password «S» shop
Command failed: mysql --password=«S» shop
user=bob&password=«S»&age=3
user[password]=«S»&user%5Bpassword%5D=«S»&age=3
password=«S&S;S,S»&age=3
level=warn api_key=«S» user=bob
level=warn token="«S S»" user=bob
password = «S»
User(name=bob, password=«S», age=3)
https://example.com/a?id=1&access_token=«S»&page=2
https://example.com/a?key=«S»&sig=«S»&X-Amz-Signature=«S»&page=2
https://example.com/a#id_token=«S»&state=1
postgres://app:«S»@db:5432/shop
redis://:«S»@cache:6379
amqp://app:«S@S»@queue/vhost
mongodb://app:«S/S»@a:27017,b:27017/shop
https://x-access-token:«S»@example.com/a/b.git
https://«ghp_SS»@example.com/a/b.git
{"url":"https:\/\/app:«S»@example.com\/a"}
Server=db;User Id=app;Password=«S S&a=1»;Encrypt=true
AccountName=shop;AccountKey=«S+/==»;EndpointSuffix=example.com
Authorization: «Digest username="bob", response="S", nc=1»
Cookie: «a=S; b=S»
Login failed for password: «correct horse battery»
Invalid token: «swordfish»
Sent Bearer «S» to the server
Sent basic «dTpw» to the server
Got «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.S» back
-----BEGIN RSA PRIVATE KEY-----«SS»-----END RSA PRIVATE KEY-----
<user>bob</user><wsse:Password Type="text">«S»</wsse:Password>
<add key="ApiKey" value="«S»" />
CREATE USER bob PASSWORD '«S»' LOGIN
CREATE USER 'bob'@'%' IDENTIFIED BY '«S S»' REQUIRE SSL
alter user bob identified with caching_sha2_password by '«S»'
GRANT CONNECT TO bob IDENTIFIED BY «S»;
STRIPE_KEY=«sk_live_SS» HOOK=«whsec_SS» SORT_KEY=name
Rejected «sk-proj-S_S-S», «sk-0123456789abcdef0123456789abcdef» and «rk_test_SS».
{"a":"«ghp_SS»","b":"«github_pat_S_S»","c":"«glpat-SS»","d":"«xoxb-12-34-SS»","e":"«npm_SS»","f":"«AIzaSS»"}
["a\n«ghs_SS»","a%3D«sk-SS»"]
{"value":"«S}S»","name":"password"}
[{"Value": "«S»", "Key": "DB_PASSWORD"}, {"Value": "db", "Key": "DB_HOST"}]
{"Name":"/prod/db/password","Type":"SecureString","Value":"«S»"}
{"type":"field","value":"«S»","msg":"Invalid value","path":"password","location":"body"}
{"field":"password","message":"too short","rejectedValue":"«S»"}
<input value="«S»" name="password"><input value="bob" name="user">
dial app:«S@:S»@tcp(db:3306)/shop failed
jdbc:oracle:thin:scott/«S»@//db:1521/shop
https://«sk_SS»:@example.com/v1
Command failed: curl -u bob:«S» https://example.com
Command failed: curl --user 'ann@example.com:«S»' https://example.com
["curl","-u","bob:«S»","https://example.com"]
Command failed: mysqldump -h db -P3306 -uroot -p«S» shop
{"session":"«S»","tokens":"«S»","sshKey":"«S»","passwordRepeat":"«S»","DBPWD":"«S»"}
session=«s%3AS»; theme=dark
Key (token)=«(S» already exists`
  .trim()
  .split("\n")
  .concat(
    "GET / HTTP/1.1\r\nX-Auth-Token: «S»\r\nHost: example.com",
    "HOST=db\nDB_PASSWORD=«S»\nPORT=1",
    "- name: DB_PASSWORD\n  value: «S»\n- name: HOST",
    "db:\n  password:«\n    S»\n  port: 1",
    "password: «|\r\n  S\r\n\r\n  S»\r\nport: 1",
    "- secret: «>-\n    S»\n  port: 1\n- name: DB_PASSWORD\n  value: «|\n    S»\n- name: HOST",
    "tokens:«\n- S\n- S»\ncredentials:«\n  pin: S»\nport: 1",
    'Content-Disposition: form-data; name="password"\r\n\r\n«S»\r\n--boundary',
  )
  .map((line) => ({
    text: line.replace(/«(.*?)»/gs, (_, secret) => secret.replaceAll("S", S)),
    masked: line.replace(/«.*?»/gs, "[REDACTED]"),
  }));

const ORDINARY = String.raw`
{"author":"Ann","passenger":"Bo","tokenCount":3,"tokens":5,"secretary":"Cy","compass":"N","bypass":"A4"}
{"key":"k1","keyword":"a","primaryKey":7,"signature":"Ann","passport":"X","authority":"port","passed":3}
{"password":null,"token":"","auth":false,"secret":true}
{"type":"token","id2024":1,"event":"auth:login"}
{"required":["username","password","email"],"tags":["auth","v2"]}
{"prompt":"Your password:","next":"token="}
"name","password","email"
Enter your password and keep the token secret.
The bearer shall pay. Bearer token missing. Bearer authentication failed.
Basic plan, basic JavaScript, Basic Only
Unexpected token: }
Unexpected token '<'
Invalid password: must have 8 characters
Missing "password": the field is required
Failed to refresh token: connect ECONNREFUSED 10.0.0.1:443
Invalid input (at user.password); Required (at token)
Usage: deploy --token <token> --password --verbose
if (token === other) compass=north
http://auth:8080/login
http://localhost:3000/@vite/client and http://localhost:3000?to=ann@example.com
ssh://git@example.com:22/a and mailto:ann@example.com
user=bob&password=&age=3
{"usage":{"tokens":512,"max_tokens":"4096"},"model":"model2024a"}
{"tokens":{"input":5,"cached_input":7},"id":"order12345"}
{"tokens":["the","well-known","caterpillar"],"id":"order12345"}
{"session":"Morning","id":"order12345","possession":"order12345"}
[{"value":3,"name":"compass"},{"name":"password","set":true},{"value":4}]
Access denied for user 'app'@'db' (using password: YES)
password: String must contain at least 8 character(s)
The user identified by 'ann' was not found
task-Order2024FromTheWebShop, sk-SK-translations-of-the-shop, npm_package_dependencies_left_pad, sk-Short1
docker run -u 1000:1000 mysql -p 3306:3306 curl; date -u +%H:%M
    at refresh (file:///app/token:12:3)`
  .trim()
  .split("\n")
  .concat("password:\nport: 1", "Error: Enter a password:\n    at login (file:///app/a.js:1:2)");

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
      value: value:" "name":"token"value: tokens:[ session= a: a:@tcp( :oracle:a:a/ "-u"a mysql"`.split(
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
    expect(record({ password: "swordfish" }, error).fingerprint).toBe(record({}, error).fingerprint);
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
