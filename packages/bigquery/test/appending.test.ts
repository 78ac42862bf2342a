import { sinkContract } from "@spillway/core/testing";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { bigQuerySink } from "../src/index.ts";
import { columns, fakeBigQuery } from "./fake-bigquery.ts";
import type { Fault } from "./fake-write-api.ts";

const range = (count: number) => Array.from({ length: count }, (_, n) => n);
const rows = (count: number, text = "") => range(count).map((n) => ({ n, text }));

async function open(options = {}) {
  const fake = await fakeBigQuery(columns("n:INTEGER", "text:STRING"));
  const sink = bigQuerySink({ ...fake.options, ...options });
  return { fake, sink, numbers: () => fake.stored.rows.map(({ n }) => Number(n)) };
}

describe("the sink contract", () => {
  const cases = sinkContract(async () => {
    const { sink, numbers } = await open();
    return {
      sink,
      item: (n) => ({ n }),
      stored: () => numbers().map((n) => ({ n })),
      unstorable: { n: 0.5 },
    };
  });
  test.each(cases)("$name", ({ run }) => run());
});

describe("bad rows", () => {
  test("each is refused at its own index, however few of them BigQuery names at a time", async () => {
    const { fake, sink, numbers } = await open();
    const kinds = fc.array(fc.constantFrom("good", "server", "client"), { maxLength: 14 });
    fake.stored.check = ({ n, text }) => (text === "server" ? `Bad value ${Number(n)}` : undefined);
    await fc.assert(
      fc.asyncProperty(kinds, fc.constantFrom(0, 1, 2, 100), async (batch, limit) => {
        fake.stored.rows = [];
        fake.write.rowErrorLimit = limit;
        const refusals = await sink.write(
          batch.map((kind, n) => ({ n, text: kind === "client" ? 1 : kind })),
        );
        expect(numbers()).toEqual(range(batch.length).filter((n) => batch[n] === "good"));
        expect(
          refusals.map(({ index, error }) => [index, (error as Error).message.split(" Entity: ")[0]]),
        ).toEqual(
          batch.flatMap((kind, n) =>
            kind === "good"
              ? []
              : [[n, kind === "server" ? `Bad value ${n}` : expect.stringContaining("text")]],
          ),
        );
      }),
      { seed: 7, numRuns: 40 },
    );
  });

  test.each([
    [9.5e6, 10e6, [0, 1, 2]],
    [15e6, 20 * 2 ** 20, [0, 1, 2]],
    [15e6, 10e6, [0, 2]],
  ])("a row of %d bytes is left to a BigQuery that takes %d", async (size, limit, stored) => {
    const { fake, sink, numbers } = await open();
    fake.write.maxRequestBytes = limit;
    const refusals = await sink.write([{ n: 0 }, { n: 1, text: "x".repeat(size) }, { n: 2 }]);
    expect(numbers()).toEqual(stored);
    expect(refusals.map(({ index }) => index)).toEqual(stored.includes(1) ? [] : [1]);
  });

  test("a row over gRPC's own limit is refused, and is not taken for a spent quota", async () => {
    const { fake, sink } = await open();
    fake.write.faults.push({
      code: 8,
      message: "Received message larger than max (2 vs. 1)",
      endsCall: true,
    });
    expect(await sink.write(rows(1))).toMatchObject([{ index: 0 }]);
  });

  test("a 21 MB row is refused without being sent", async () => {
    const { fake, sink, numbers } = await open();
    const refusals = await sink.write([{ n: 0 }, { n: 1, text: "x".repeat(21e6) }, { n: 2 }]);
    expect(refusals).toMatchObject([{ index: 1, error: { message: expect.stringContaining("too large") } }]);
    expect(numbers()).toEqual([0, 2]);
    expect(fake.write.appends).toHaveLength(1);
  });

  test.each([
    ["schema_events", "Bad value"],
    ["table schema", "Bad value"],
    ["t", "Field schema: bad descriptor_id"],
  ])("in the table %j, the answer %j refuses one row", async (name, answer) => {
    const { fake } = await open();
    fake.tables.set(`acme.shop.${name}`, fake.stored);
    fake.write.rowErrorLimit = 0;
    fake.stored.check = ({ n }) => (n === 1n ? answer : undefined);
    const sink = bigQuerySink({ ...fake.options, table: fake.table.dataset.table(name) });
    expect(await sink.write(rows(3))).toMatchObject([{ index: 1 }]);
    expect(fake.stored.rows).toHaveLength(2);
  });

  test("a fault of the whole table rejects when rows trickle in too, and good rows between bad ones clear it", async () => {
    const { fake, sink } = await open();
    fake.write.rowErrorLimit = 0;
    fake.stored.check = ({ n }) => (n === 1n ? "Cannot append" : undefined);
    for (const _ of range(20)) {
      expect(await sink.write([{ n: 1 }])).toHaveLength(1);
      await sink.write([{ n: 0 }]);
    }
    const writes = [];
    for (const _ of range(30)) writes.push(await sink.write([{ n: 1 }]).then(() => "refused", String));
    expect(writes.lastIndexOf("refused")).toBe(14);
    expect(writes.at(-1)).toContain("Cannot write to BigQuery table shop.t: Cannot append");
  });

  test("a throw in toRow refuses that output alone", async () => {
    const { sink, numbers } = await open({ toRow: (text: string) => ({ n: JSON.parse(text) }) });
    expect(await sink.write(["1", "{", "3"])).toEqual([{ index: 1, error: expect.any(SyntaxError) }]);
    expect(numbers()).toEqual([1, 3]);
  });

  test("rows are not blamed when BigQuery calls every request invalid", async () => {
    const { fake, sink } = await open();
    fake.write.faults.push(...range(1000).map(() => ({ code: 3, message: "Cannot append to a view" })));
    await expect(sink.write(rows(500))).rejects.toThrow("Cannot append to a view");
    expect(fake.write.appends.length).toBeLessThan(50);
  });
});

describe("large batches", () => {
  test("are split by bytes, not characters, and a retry repeats only its own request", async () => {
    const { fake, sink, numbers } = await open();
    fake.write.faults.push(undefined, { code: 14, message: "Try again" });
    expect(await sink.write(rows(7, "語".repeat(900_000)))).toEqual([]);
    expect(numbers()).toEqual(range(7));
    expect(fake.write.appends.map((append) => append.rows)).toEqual([3, 3, 3, 1]);
  });
});

describe("passing errors", () => {
  const faults: Fault[] = [1, 2, 4, 8, 10, 13, 14].flatMap((code) =>
    [false, true].map((endsCall) => ({ code, message: "Try again", endsCall })),
  );
  test.each([...faults, "hang-up" as const])("%j is retried", async (fault) => {
    const { fake, sink, numbers } = await open();
    fake.write.faults.push(fault, fault);
    expect(await sink.write(rows(3))).toEqual([]);
    expect(numbers()).toEqual([0, 1, 2]);
    expect(fake.write.appends).toHaveLength(3);
  });

  test("a request with no answer is sent again on a new connection", async () => {
    const { fake, sink, numbers } = await open({ timeoutMs: 1000 });
    fake.write.faults.push("silence");
    expect(await sink.write(rows(1))).toEqual([]);
    expect(new Set(numbers())).toEqual(new Set([0]));
    expect(fake.write.appends[1]!.call).not.toBe(fake.write.appends[0]!.call);
  });

  test("a lost answer repeats rows, and loses none", async () => {
    const { fake, sink, numbers } = await open();
    fake.write.faults.push("lost-answer");
    await sink.write(rows(2));
    expect(numbers()).toEqual([0, 1, 0, 1]);
  });

  test("reading the schema is retried", async () => {
    const { fake, sink, numbers } = await open();
    fake.write.schemaFaults.push({ code: 14, message: "Try again" });
    await sink.write(rows(1));
    expect(numbers()).toEqual([0]);
  });

  test("reject with the cause once the attempts are spent, and the sink works afterwards", async () => {
    const { fake, sink, numbers } = await open({ retry: { attempts: 3, delayMs: 1 } });
    fake.write.faults.push(...range(3).map(() => ({ code: 14, message: "Down" })));
    await expect(sink.write(rows(1))).rejects.toMatchObject({ code: 14, cause: { message: "Down" } });
    expect(fake.write.appends).toHaveLength(3);
    await sink.write(rows(1));
    expect(numbers()).toEqual([0]);
  });
});

describe("lasting errors", () => {
  test.each([7, 16].flatMap((code) => [false, true].map((endsCall) => ({ code, endsCall }))))(
    "%j rejects at once",
    async (fault) => {
      const { fake, sink } = await open();
      fake.write.faults.push({ ...fault, message: "Not allowed" });
      await expect(sink.write(rows(3))).rejects.toMatchObject({
        code: fault.code,
        message: expect.stringMatching(/^Cannot write to BigQuery table shop\.t: .*Not allowed/),
      });
      expect(fake.write.appends).toHaveLength(1);
    },
  );

  test.each([5, 7] as const)("a missing table rejects with %d, and is not created", async (code) => {
    const fake = await fakeBigQuery();
    fake.write.unknownTableCode = code;
    const sink = bigQuerySink({ ...fake.options, retry: { delayMs: 3_600_000, maxDelayMs: 3_600_000 } });
    await expect(sink.write(rows(1))).rejects.toMatchObject({ code });
    expect(fake.tables.size).toBe(0);
  });

  test("a table that appends never learn of rejects once the attempts are spent", async () => {
    const { fake, sink } = await open();
    fake.write.unknownTableCode = 7;
    fake.stored.unknownFor = 1000;
    await expect(sink.write(rows(1))).rejects.toThrow("or it may not exist");
  });

  test.each([
    [{ table: "shop.t" }, "must be a Table"],
    [{ torow: "a" }, "not an option"],
    [{ timeoutMs: 0 }, "timeoutMs"],
    [{ timeoutMs: Infinity }, "timeoutMs"],
    [{ retry: { attempts: 0 } }, "retry.attempts"],
    [{ retry: { delayMs: NaN } }, "retry.delayMs"],
  ])("the options %j are refused when the sink is made", async (options, message) => {
    await expect(open(options)).rejects.toThrow(message);
  });
});

describe("a table that changes", () => {
  test.each([5, 7] as const)("a new table is waited for while the answer is %d", async (code) => {
    const { fake, sink, numbers } = await open();
    fake.write.unknownTableCode = code;
    for (const n of range(2)) {
      fake.stored.unknownFor = 5;
      expect(await sink.write([{ n }])).toEqual([]);
    }
    expect(numbers()).toEqual([0, 1]);
  });

  test.each([
    { appends: 5, schemaReads: 0 },
    { appends: 5, schemaReads: 3 },
  ])("a new column is waited for while it lags by %j", async (lag) => {
    const { fake, sink, numbers } = await open();
    await sink.write([{ n: 0 }]);
    fake.stored.fields.push(...columns("extra:BOOLEAN"));
    fake.stored.lastColumnLag = lag;
    expect(await sink.write([{ n: 1, extra: true }, { n: 2 }])).toEqual([]);
    expect(numbers()).toEqual([0, 1, 2]);
    expect(fake.stored.rows[1]!.extra).toBe(true);
  });

  test("a new column is used at once", async () => {
    const { fake, sink } = await open();
    expect(await sink.write([{ n: 0 }, { n: 1, extra: true }])).toMatchObject([{ index: 1 }]);
    fake.stored.fields.push(...columns("extra:BOOLEAN"));
    expect(await sink.write([{ n: 2, extra: true }])).toEqual([]);
    expect(fake.stored.rows.at(-1)).toEqual({ n: 2n, text: null, extra: true });
  });

  test("a dropped column refuses only the rows that have it", async () => {
    const { fake, sink, numbers } = await open();
    await sink.write([{ n: 0 }]);
    fake.stored.fields.pop();
    expect(await sink.write([{ n: 1, text: "a" }, { n: 2 }])).toMatchObject([{ index: 0 }]);
    expect(numbers()).toEqual([0, 2]);
  });

  test("overlapping writes each get their own answer", async () => {
    const { fake, sink, numbers } = await open();
    await sink.write([{ n: 100 }]);
    fake.stored.fields.push(...columns("extra:BOOLEAN"));
    fake.stored.check = ({ n }) => (Number(n) % 3 === 0 ? "Bad value" : undefined);
    const refusals = await Promise.all(
      range(12).map((n) => sink.write([{ n, ...(n > 5 && { extra: true }) }])),
    );
    expect(refusals.map(({ length }) => length)).toEqual(range(12).map((n) => Number(n % 3 === 0)));
    expect(numbers().sort((a, b) => a - b)).toEqual([1, 2, 4, 5, 7, 8, 10, 11, 100]);
  });
});

describe("closing", () => {
  test("waits for a write under way, ends the connections and leaves the caller's writer open", async () => {
    const { fake, sink, numbers } = await open();
    const writing = sink.write(rows(2));
    await sink.close();
    expect(numbers()).toEqual([0, 1]);
    expect(await writing).toEqual([]);
    await vi.waitFor(() => expect(fake.write.openCalls).toBe(0), 30_000);
    await expect(sink.write(rows(1))).rejects.toThrow("closed");
    expect(await bigQuerySink(fake.options).write(rows(1))).toEqual([]);
  });
});
