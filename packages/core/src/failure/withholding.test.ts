import { expect, test } from "vitest";
import { jsonTextCoder } from "../coders/json-text-coder.ts";
import { utf8Coder } from "../coders/utf8-coder.ts";
import { CollectionComposer } from "../composer/collection-composer.ts";
import { memoryDeadLetters } from "../dead-letters/memory-dead-letters.ts";

const S = "Zq7hunter2Xv9";
const fail = () => {
  throw new Error("Bad");
};

/** The one failure of a run into a queue, with default bytes. */
async function failureOf(source, configure = (composer) => composer) {
  const queue = memoryDeadLetters();
  await configure(CollectionComposer.of(source)).map("Check", fail).run({ failures: queue });
  for await (const failure of queue.read()) return failure;
}
const records = (record) => ({ batches: () => [[record]] });
const jsonRecord = (text) =>
  records({ value: JSON.parse(text), bytes: utf8Coder.encode(text), coder: jsonTextCoder });

class Login {
  #password;
  constructor(password) {
    this.#password = password;
  }
  static coder = {
    name: "login",
    encode: (login) => utf8Coder.encode(JSON.stringify({ password: login.#password })),
    decode: (bytes) => new Login(JSON.parse(utf8Coder.decode(bytes)).password),
  };
}

test.each([
  ["a field", [{ password: S }]],
  ["a Map's entry", [new Map([["token", S]])]],
  ["bytes that are not text", [Buffer.from(`\0\0\0\0\0\0\0\0\0 password=${S}`)]],
  ["the input of a match", [/^id=\d+/.exec(`id=1&password=${S}`)]],
  ["an array's named field", [Object.assign([1], { password: S })]],
  ["a field past the text's limit", [{ photo: "x ".repeat(200_000), password: S }]],
  ["a field too deep to print", [Array.from({ length: 300 }).reduce((child) => [child], { password: S })]],
  ["what an error of JSON.parse quotes", [`Unexpected token 'Z', "${S}" is not valid JSON`]],
  ["a key that JSON has twice", jsonRecord(`{"a":{"password":"${S}"},"a":1}`)],
  ["a private field", [new Login(S)], (composer) => composer.setCoder(Login.coder)],
  [
    "a ragged row under `session`",
    records({
      error: new Error("Ragged"),
      bytes: utf8Coder.encode(`1,${S},x`),
      fieldNames: ["id", "session"],
    }),
  ],
  [
    "a field that the context calls a token",
    [{ a: S }],
    (composer) => composer.withContext(({ a }) => ({ token: a })),
  ],
  [
    "another key after a fan-out",
    [{ password: S }],
    (composer) => composer.flatMap("Split", ({ password }) => [{ a: password }, 1]),
  ],
  [
    "another key at a later origin",
    [{ password: S }],
    (composer) => composer.map("Move", ({ password }) => ({ token: password })).withOriginElement(),
  ],
])("default bytes do not hold a credential in %s", async (_, source, configure) => {
  const failure = await failureOf(source, configure);
  const bytes = [failure.inputElementBytes, failure.originElementBytes].map((each) =>
    Buffer.from(each ?? []),
  );
  expect(JSON.stringify(failure) + bytes.join()).not.toContain("hunter2");
  expect(failure.withheld).toBe(true);
});

test.each([
  ["a key without a value", [{ password: null, token_type: "Bearer" }]],
  ["a match", [/^id=\d+/.exec("id=1&city=Lyon")]],
  ["JSON with spaces", jsonRecord('{ "id": 1, "author": "Ann" }')],
  [
    "a ragged row under `session`",
    records({
      error: new Error("Ragged"),
      bytes: utf8Coder.encode("1,Morning,x"),
      fieldNames: ["id", "session"],
    }),
  ],
])("default bytes are kept for %s", async (_, source) => {
  const failure = await failureOf(source);
  expect(failure.originElementBytes ?? failure.inputElementBytes).toBeInstanceOf(Uint8Array);
});
