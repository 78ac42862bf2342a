import { expect, test } from "vitest";
import { failureWith } from "../testing/sample-failures.ts";
import { queryMatcher, selectFailures } from "./query.ts";

test.each([
  [{ steps: "Parse" }, 'A query has no field "steps". Use ids, '],
  [{ since: "2020-01-01" }, `A query's "since" must be a valid Date.`],
  [{ limit: 1.5 }, `A query's "limit" must be a whole number, 0 or more.`],
  [{ step: null }, `A query's "step" must be a string.`],
  [{ context: new Map() }, `A query's "context" must be an object.`],
  [new Date(), "A query must be an object"],
  [[], "A query must be an object"],
])("refuses %o, which would otherwise select too much", (query, message) => {
  expect(() => queryMatcher(query as never)).toThrow(message);
});

test.each([
  [{ step: undefined }, true],
  [{ step: "" }, false],
  [{ text: "a.c" }, false],
  [{ context: { window: null } }, true],
  [{ context: { missing: undefined } }, false],
  [{ context: { constructor: String(Object) } }, false],
])("%o matches: %s", (query, matches) => {
  const failure = failureWith({ inputElement: "abc", context: { window: null } });
  expect(queryMatcher(query as never)(failure)).toBe(matches);
});

test("reads no further than the limit needs", async () => {
  const ids = ["a", "b", "c"];
  function* failures() {
    while (ids.length > 0) yield failureWith({ id: ids.shift()! });
  }
  const selected = [];
  for await (const { id } of selectFailures(failures(), { limit: 2 })) selected.push(id);
  expect([selected, ids]).toEqual([["a", "b"], ["c"]]);
});
