import { bytesCoder, Failure } from "@spillway/core";
import { afterEach, describe, expect, test, vi } from "vitest";
import {
  bigQueryFailureSink,
  FAILURE_BIGQUERY_SCHEMA,
  FAILURE_BIGQUERY_SCHEMA_WITH_ENCODED_ELEMENTS,
  readFailures,
} from "../src/index.ts";
import { ASGARDE, ASGARDE_ENCODED, failureWith, fullFailure, inCamelCase } from "./failures.ts";
import { collect, columns, fakeBigQuery } from "./fake-bigquery.ts";

const warnings = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
afterEach(() => void warnings.mockClear());

async function open(fields?: typeof ASGARDE, encodedElements = false) {
  const fake = await fakeBigQuery(fields);
  const sink = bigQueryFailureSink({ ...fake.options, encodedElements });
  return { fake, sink, read: () => collect(readFailures({ table: fake.table })) };
}

describe("a missing table", () => {
  test.each([
    [false, FAILURE_BIGQUERY_SCHEMA],
    [true, FAILURE_BIGQUERY_SCHEMA_WITH_ENCODED_ELEMENTS],
  ])("is created by day and keeps the whole failure (bytes: %s)", async (encodedElements, schema) => {
    const { fake, sink, read } = await open(undefined, encodedElements);
    const failure = fullFailure();
    expect(await sink.write([failure])).toEqual([]);
    expect(fake.stored.metadata).toMatchObject({
      schema,
      timePartitioning: { type: "DAY", field: "timestamp" },
    });
    const expected = encodedElements ? failure : failure.withoutEncodedElements();
    expect((await read()).map((each) => each.toJSON())).toEqual([expected.toJSON()]);
    expect(warnings).not.toHaveBeenCalled();
  });

  test("is left alone until there is a failure", async () => {
    const { fake, sink } = await open();
    await sink.write([]);
    await sink.close();
    expect(fake.rest.requests).toEqual([]);
  });

  test("may be created by another worker first", async () => {
    const { fake, sink } = await open(FAILURE_BIGQUERY_SCHEMA.fields);
    fake.rest.faults.push(404);
    await sink.write([failureWith()]);
    expect(fake.rest.requests.at(-1)).toBe("POST acme/datasets/shop/tables");
    expect(fake.stored.rows).toHaveLength(1);
  });

  test.each([
    [5, "Not found"],
    [7, "Permission denied on resource (or it may not exist)."],
  ])("is waited for while the Storage Write API answers %d", async (code, message) => {
    const { fake, sink } = await open();
    const notFound = { code, message, endsCall: true };
    fake.rest.faults.push(503);
    fake.write.schemaFaults.push(notFound, notFound);
    fake.write.faults.push(notFound, notFound);
    await sink.write([failureWith()]);
    expect(fake.stored.rows).toHaveLength(1);
  });

  test("is created again if it is dropped", async () => {
    const { fake, sink } = await open(FAILURE_BIGQUERY_SCHEMA.fields);
    await sink.write([failureWith()]);
    fake.tables.clear();
    await sink.write([failureWith()]);
    expect(fake.stored.rows).toHaveLength(1);
  });

  test("is created in its dataset's project", async () => {
    const fake = await fakeBigQuery();
    const table = fake.bigquery.dataset("shop", { projectId: "other" }).table("dead letters-é");
    await bigQueryFailureSink({ ...fake.options, table }).write([failureWith()]);
    expect([...fake.tables.keys()]).toEqual(["other.shop.dead letters-é"]);
    expect(await collect(readFailures({ table }))).toHaveLength(1);
  });

  test("rejects with the cause where it cannot be created", async () => {
    const { fake, sink } = await open();
    fake.rest.faults.push(undefined, 403);
    await expect(sink.write([failureWith()])).rejects.toMatchObject({ code: 403 });
    const table = fake.bigquery.dataset("typo").table("t");
    await expect(bigQueryFailureSink({ ...fake.options, table }).write([failureWith()])).rejects.toThrow(
      "Not found: Dataset acme.typo",
    );
  });
});

describe("an existing table", () => {
  test.each([
    ["snake_case", ASGARDE_ENCODED, "origin_step"],
    ["camelCase", inCamelCase(ASGARDE_ENCODED), "originStep"],
  ])("of Asgarde's in %s is filled, with one warning whose statement mends it", async (_, fields, added) => {
    const { fake, sink, read } = await open(fields, true);
    const failure = fullFailure();
    await sink.write([failure]);
    await sink.write([failure]);
    const { pipelineStep, inputElement, stackTrace, timestamp, inputElementBytes } = failure;
    const kept = { pipelineStep, inputElement, stackTrace, timestamp, inputElementBytes };
    expect(await read()).toMatchObject([kept, kept]);
    expect(fake.rest.requests.filter((request) => /^(?!GET).*tables/.test(request))).toEqual([]);

    expect(warnings).toHaveBeenCalledOnce();
    const warning = String(warnings.mock.calls[0]![0]);
    expect(warning).toContain("ALTER TABLE `acme.shop.t` ADD COLUMN id STRING");
    expect(warning).toContain(`ADD COLUMN ${added} STRING`);
    for (const [, name, type] of warning.matchAll(/ADD COLUMN (\w+) (\w+)/g))
      fake.stored.fields.push({ name, type });
    // BigQuery announces the change in its next answer.
    await sink.write([failure]);
    fake.stored.rows = [];
    fake.stored.lastColumnLag = { appends: 4, schemaReads: 0 };
    await sink.write([failure]);
    expect((await read())[0]!.toJSON()).toEqual(failure.toJSON());
  });

  test("with columns for bytes gets none without encodedElements", async () => {
    const { fake, sink } = await open(FAILURE_BIGQUERY_SCHEMA_WITH_ENCODED_ELEMENTS.fields);
    await sink.write([fullFailure()]);
    expect(fake.stored.rows).toMatchObject([{ input_element_bytes: null, origin_element_bytes: null }]);
  });

  test("without columns for bytes says so in the row and in the warning", async () => {
    const { sink, read } = await open(FAILURE_BIGQUERY_SCHEMA.fields, true);
    await sink.write([fullFailure()]);
    expect((await read())[0]!.encodingError).toContain("no columns for them");
    expect(warnings.mock.calls[0]![0]).toContain("ADD COLUMN input_element_bytes BYTES");
  });

  test("may have other columns, other types and other modes", async () => {
    const own = columns(
      "input_element:STRING",
      "origin_element:STRING:REQUIRED",
      "id:INTEGER",
      "context:JSON",
      "team:STRING",
    );
    const { fake, sink, read } = await open(own);
    expect(await sink.write([failureWith({ context: { line: 7 } })])).toEqual([]);
    expect(fake.stored.rows).toEqual([
      { input_element: "element", origin_element: "", id: null, context: '{"line":7}', team: null },
    ]);
    expect(await read()).toMatchObject([{ context: { line: 7 } }]);
    expect(warnings.mock.calls[0]![0]).toContain("Its column id would have to be STRING.");
  });

  test("that is not for failures gets no empty rows", async () => {
    const { fake, sink } = await open(columns("id:STRING", "total:FLOAT"));
    await expect(sink.write([failureWith()])).rejects.toThrow("no failure table");
    expect(fake.stored.rows).toEqual([]);
  });
});

describe("no failure blocks the rest", () => {
  const base64 = (length: number) => Buffer.alloc(length, 1).toString("base64");
  const huge = Failure.from("Parse", "x", new Error("broken")).withEncodedInputElement(
    new Uint8Array(21e6),
    bytesCoder,
  );

  test("one too large is stored without its bytes, and says so", async () => {
    const { sink, read } = await open(undefined, true);
    expect(await sink.write([huge, fullFailure()])).toEqual([]);
    expect(await read()).toMatchObject([
      {
        id: huge.id,
        inputElementBytes: null,
        inputElementCoder: null,
        encodingError: expect.stringContaining("too large"),
      },
      { inputElementBytes: Uint8Array.of(0, 255, 128), encodingError: null },
    ]);
  });

  test("one of 15 MB keeps its bytes where BigQuery takes it", async () => {
    const { fake, sink } = await open(undefined, true);
    await sink.write([fullFailure({ inputElementBytes: base64(15e6) })]);
    expect(fake.stored.rows[0]!.input_element_bytes.length).toBe(15e6);
  });

  test("in Asgarde's table it says so in the trace", async () => {
    const { fake, sink } = await open(ASGARDE_ENCODED, true);
    await sink.write([huge]);
    expect(fake.stored.rows[0]!.stack_trace).toMatch(/^Error: broken.*too large for a BigQuery row\.$/s);
  });

  test.each([
    [false, 5e6, 5e6, [undefined, 5e6]],
    [true, 5e6, 5e6, [5e6, undefined]],
    [false, 10, 9e6, [10, undefined]],
  ])(
    "the bytes that replay can best use are kept (fanned out: %s, %d and %d)",
    async (fannedOut, input, origin, kept) => {
      const { fake, sink } = await open(undefined, true);
      fake.write.maxRequestBytes = 9e6;
      await sink.write([
        fullFailure({ fannedOut, inputElementBytes: base64(input), originElementBytes: base64(origin) }),
      ]);
      const [row] = fake.stored.rows;
      expect([row.input_element_bytes?.length, row.origin_element_bytes?.length]).toEqual(kept);
    },
  );

  test("text past any limit is cut between characters", async () => {
    const { fake, sink, read } = await open();
    fake.write.maxRequestBytes = 10e6;
    const text = `x${"🌊".repeat(2.5e6)}`;
    expect(await sink.write([failureWith({ inputElement: text, context: { text } })])).toEqual([]);
    const [failure] = await read();
    expect(failure!.inputElement).toMatch(/^x🌊.*\[truncated\]$/);
    expect(failure!.encodingError).toContain("Text was cut");
  });

  test("half a surrogate pair is stored as U+FFFD", async () => {
    const { sink, read } = await open();
    const half = "a\ud83c";
    await sink.write([failureWith({ inputElement: half, exceptionMessage: half, context: { half } })]);
    expect(await read()).toMatchObject([
      { inputElement: "a\ufffd", exceptionMessage: "a\ufffd", context: { half } },
    ]);
  });

  test("one that BigQuery refuses is reported, and the others are stored", async () => {
    const { fake, sink } = await open(FAILURE_BIGQUERY_SCHEMA.fields);
    fake.stored.check = ({ timestamp }) => (timestamp === 0n ? "Outside the allowed bounds" : undefined);
    const batch = [failureWith(), failureWith({ timestamp: "1970-01-01T00:00:00Z" }), failureWith()];
    expect(await sink.write(batch)).toMatchObject([{ index: 1 }]);
    expect(fake.stored.rows.map(({ id }) => id)).toEqual([batch[0]!.id, batch[2]!.id]);
  });
});

test("a request about the table that gets no answer is sent again", async () => {
  const fake = await fakeBigQuery();
  fake.rest.faults.push("silence", undefined, "silence");
  const sink = bigQueryFailureSink({ ...fake.options, timeoutMs: 1000 });
  expect(await sink.write([Failure.from("Price", "A1", new Error("No price"))])).toEqual([]);
  expect(fake.stored.rows).toMatchObject([{ input_element: "A1" }]);
});
