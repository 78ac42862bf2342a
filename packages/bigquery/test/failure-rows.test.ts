import { BigQuery } from "@google-cloud/bigquery";
import { expect, test } from "vitest";
import {
  FAILURE_BIGQUERY_SCHEMA as PLAIN,
  FAILURE_BIGQUERY_SCHEMA_WITH_ENCODED_ELEMENTS as ENCODED,
  fromRow,
  toRow,
} from "../src/index.ts";
import { ASGARDE, ASGARDE_ENCODED, fullFailure } from "./failures.ts";

test.each([
  ["plain", PLAIN, ASGARDE, false],
  ["encoded", ENCODED, ASGARDE_ENCODED, true],
])(
  "the %s schema is Asgarde's and then nullable columns, as in toRow",
  (_, { fields }, first, encodedElements) => {
    expect(fields.slice(0, first.length)).toEqual(first);
    expect(new Set(fields.slice(first.length).map(({ mode }) => mode))).toEqual(new Set(["NULLABLE"]));
    expect(Object.keys(toRow(fullFailure(), { encodedElements }))).toEqual(fields.map(({ name }) => name));
  },
);

test("a row survives JSON and gives the same failure, with bytes only on request", () => {
  const failure = fullFailure();
  const back = (options?) => fromRow(JSON.parse(JSON.stringify(toRow(failure, options))));
  expect(back({ encodedElements: true }).toJSON()).toEqual(failure.toJSON());
  expect(back().toJSON()).toEqual(failure.withoutEncodedElements().toJSON());
  expect(back().exception).toMatchObject({ name: "TypeError", code: "E_PRICE", cause: { message: "why" } });
});

test("the bytes from before an edit are in no column", () => {
  const originalBytes = Buffer.from("hunter2").toString("base64");
  const edited = fullFailure({
    edit: { ...fullFailure().toJSON().edit, originalBytes, originalCoder: "utf8" },
  });
  expect(edited.edit.originalBytes).toHaveLength(7);
  const row = toRow(edited, { encodedElements: true });
  expect(row.exception_details).not.toContain("originalBytes");
  expect(fromRow(row).edit).toMatchObject({ revision: 2, originalText: "before", originalBytes: null });
});

test.each([
  new Date("2026-01-31T09:30:00.123Z"),
  BigQuery.timestamp("2026-01-31T09:30:00.123456Z"),
  "2026-01-31 09:30:00.123456 UTC",
  "2026-01-31T09:30:00.123456+00:00",
])("the time %j is read", (timestamp) => {
  expect(fromRow({ inputElement: "a", timestamp }).timestamp).toEqual(new Date("2026-01-31T09:30:00.123Z"));
});

test("a row that does not say whether it fanned out is taken to have", () => {
  expect(fromRow({ ...toRow(fullFailure({ fannedOut: false })), fanned_out: null }).fannedOut).toBe(true);
});

test.each([
  [{ name: "Ada" }, "inputElement must be a string"],
  [{ input_element: "a", id: "f1", context: "{" }, 'id "f1" holds no Failure: its context is not JSON'],
  [{ input_element: "a", timestamp: "yesterday" }, "text with a zone"],
])("%j is no failure", (row, message) => {
  expect(() => fromRow(row)).toThrow(message);
});
