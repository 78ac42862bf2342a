import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test } from "vitest";
import { Failure } from "./failure.ts";
import { createMasker } from "../masking/masking.ts";
import { recordFailure } from "./record-failure.ts";

function fail(): never {
  throw new Error("Do not touch");
}

function nest(levels: number, wrap: (inner: unknown) => unknown) {
  let value: unknown;
  for (let level = 0; level < levels; level++) value = wrap(value);
  return value;
}

function loop<T extends object>(value: T, key: string) {
  return Object.assign(value, { [key]: value });
}

function revoked(target: object) {
  const { proxy, revoke } = Proxy.revocable(target, {});
  revoke();
  return proxy;
}

const throwingGetters = (target: object) =>
  ["stack", "message", "name", "code", "cause", "errors", "constructor", "toJSON", "toString"].reduce(
    (value, key) => Object.defineProperty(value, key, { get: fail, enumerable: true }),
    target,
  );

const endless = (): object => new Proxy({ a: 1, b: 2, cause: 3 }, { get: endless });

const AWKWARD: Record<string, () => unknown> = {
  undefined: () => undefined,
  null: () => null,
  "a string": () => "text",
  "a number": () => NaN,
  "a symbol": () => Symbol("s"),
  "a bigint": () => 10n ** 30n,
  "a bigint of ten million bits": () => 1n << 10_000_000n,
  "a function": () => fail,
  "a plain object": () => ({ a: 1 }),
  "an object with no prototype": () => Object.assign(Object.create(null), { a: 1 }),
  "a cycle": () => loop({}, "self"),
  "a cycle of causes": () => loop(new Error("Loop"), "cause"),
  "100,000 levels of objects": () => nest(1e5, (inner) => ({ inner })),
  "100,000 levels of arrays": () => nest(1e5, (inner) => [inner]),
  "100,000 causes": () => nest(1e5, (cause) => new Error("Link", { cause })),
  "2^40 paths": () => nest(40, (inner) => ({ left: inner, right: inner })),
  "2^40 paths under a credential key": () => ({ auth: nest(40, (inner) => [inner, inner, "a b"]) }),
  "2^40 paths of members": () => nest(40, (inner) => new AggregateError([inner, inner], "Both")),
  "2^40 paths of objects that print themselves": () => nest(40, (a) => ({ a, b: a, toString: () => "Node" })),
  "a sparse array of length 2^32-1": () => Object.assign([], { length: 2 ** 32 - 1 }),
  "a 100 MB string": () => "x".repeat(1e8),
  "a 100 MB boxed string": () => Object("x".repeat(1e8)),
  "a 100 MB key": () => ({ ["k".repeat(1e8)]: 1 }),
  "a 100 MB buffer of text": () => Buffer.alloc(1e8, "é"),
  "a 100 MB buffer of zeros": () => new ArrayBuffer(1e8),
  "a 100 MB array of numbers": () => new Float64Array(1e8 / 8),
  "a 10 MB message": () => new Error("語".repeat(1e7)),
  "10 MB of credentials": () => Array.from({ length: 5e5 }, (_, n) => `token=${n}%+x`).join("&"),
  "one malformed credential, 500,000 times": () => "token=%&".repeat(5e5),
  "a 10 MB name and code": () =>
    Object.assign(new Error("Big"), { name: "N".repeat(1e7), code: "C".repeat(1e7) }),
  "getters that throw": () => throwingGetters({}),
  "an error whose getters throw": () => throwingGetters(new Error("Hidden")),
  "a million getters that throw": () => Array(1e6).fill(throwingGetters({})),
  "a toString that throws": () => ({ toString: fail }),
  "a toJSON that throws": () => ({ toJSON: fail }),
  "a toJSON without end": () => ({
    toJSON() {
      return { ...this };
    },
  }),
  "a Symbol.toPrimitive that throws": () => ({ [Symbol.toPrimitive]: fail }),
  "a revoked Proxy": () => revoked({}),
  "a revoked Proxy of a function": () => revoked(fail),
  "a Proxy without end": endless,
  "a frozen error": () => Object.freeze(new Error("Frozen")),
  "an error whose message is no string": () => Object.assign(new Error(), { message: { a: 1n } }),
  "an error whose name is no string": () => Object.assign(new Error("Odd"), { name: Symbol("n") }),
  "an error whose stack is no string": () => Object.assign(new Error("Odd"), { stack: 5 }),
  "an error from another realm": () => runInNewContext("new TypeError('Far')"),
  "a DOMException": () => new DOMException("Stopped", "AbortError"),
  "an AggregateError with 10,000 members": () =>
    new AggregateError(Array.from({ length: 1e4 }, () => new Error("One"))),
  "a lone surrogate": () => "a\ud800",
  "a __proto__ key": () => JSON.parse('{"__proto__":{"polluted":true}}'),
};

/** Records `value` as what was thrown, as the elements and in the context, and checks the Failure's bounds. */
function recordEverywhere(value: unknown) {
  const failure = recordFailure({
    step: "Step",
    error: value,
    input: { value },
    origin: { value: [value] },
    context: [{ value }],
    masker: createMasker(),
    pipeline: null,
    attempts: 1,
    originStep: null,
    originId: null,
    fannedOut: false,
  });
  expect(Object.is(failure.exception, value)).toBe(true);
  expect(Buffer.byteLength(failure.inputElement)).toBeLessThanOrEqual(256 * 1024);
  expect(Buffer.byteLength(failure.originElement!)).toBeLessThanOrEqual(256 * 1024);
  expect(Buffer.byteLength(failure.exceptionMessage)).toBeLessThanOrEqual(16 * 1024);
  expect(Buffer.byteLength(failure.stackTrace)).toBeLessThanOrEqual(64 * 1024);

  const json = JSON.stringify(failure);
  expect(json.length).toBeLessThan(1024 * 1024);
  const readBack = Failure.fromJSON(JSON.parse(json));
  expect(JSON.stringify(readBack)).toBe(json);
  expect(inspect(readBack)).toBe(inspect(failure));
  return json + inspect(failure) + inspect(readBack.exception);
}

test.each(Object.entries(AWKWARD))("records %s", (_, make) => {
  expect(recordEverywhere(make())).toContain("Step");
  expect("polluted" in {}).toBe(false);
});

test("does not advance an endless generator", () => {
  const numbers = (function* () {
    for (let n = 0; ; n++) yield n;
  })();
  recordEverywhere(numbers);
  expect(numbers.next().value).toBe(0);
});

test("records a socket, and leaves it working", async () => {
  const server = createServer((peer) => peer.end("hello")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const socket = connect((server.address() as AddressInfo).port, "127.0.0.1");
  await once(socket, "connect");
  expect(recordEverywhere(socket)).toContain("Socket");
  expect((await socket.toArray()).join("")).toBe("hello");
});

test("keeps nothing of the request that an HTTP client's error holds", () => {
  const config = { url: "/private-path", headers: { Authorization: "swordfish" } };
  const error = Object.assign(new Error("Request failed with status code 401"), {
    config,
    toJSON: () => config,
  });
  for (const value of [
    error,
    { error },
    new Error("Wrapped", { cause: error }),
    new AggregateError([error]),
  ]) {
    const shown = recordEverywhere(value);
    expect(shown).toContain("status code 401");
    expect(shown).not.toMatch(/swordfish|private-path/);
  }
});
