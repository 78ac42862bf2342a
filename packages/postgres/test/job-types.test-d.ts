import { batchSink, CollectionComposer, defineJob, memoryDeadLetters, type Source } from "@spillway/core";
import { type CsvRow, readLines, readRecords } from "@spillway/file";
import type { Pool } from "pg";
import { expectTypeOf, test } from "vitest";
import { postgresSink } from "../src/index.ts";

interface Row {
  id: string;
}
interface Order {
  id: number;
}

declare const pool: Pool;
declare const path: string;
const deadLetters = memoryDeadLetters();
const pipeline = CollectionComposer.create<Row>().map("Parse", (row): Order => ({ id: Number(row.id) }));

test("a file's records take the type that the job's pipeline starts from", () => {
  defineJob({ name: "orders", source: readRecords("orders.csv"), pipeline, deadLetters });
  defineJob({ name: "orders", source: readRecords("orders.jsonl"), pipeline, deadLetters });
  defineJob({ name: "orders", source: readRecords(path), pipeline, deadLetters });
  defineJob({ name: "orders", source: () => readRecords("orders.csv"), pipeline, deadLetters });
  defineJob({ name: "orders", source: [{ id: "1", more: 2 }], pipeline, deadLetters });
  defineJob({ name: "orders", source: readLines(path), pipeline: CollectionComposer.create(), deadLetters });
  pipeline.over(readRecords("orders.csv"));
});

test("with nothing to say otherwise, a CSV file's records are rows of text", () => {
  CollectionComposer.of(readRecords("orders.csv")).map("Id", (row) =>
    expectTypeOf(row).toEqualTypeOf<CsvRow>(),
  );
});

test("a table takes the pipeline's outputs, as they are or through toRow", () => {
  defineJob({ name: "orders", pipeline, outputs: postgresSink({ pool, table: "orders" }), deadLetters });
  const outputs = postgresSink({ pool, table: "orders", toRow: ({ id }: Order) => ({ order_id: id }) });
  defineJob({ name: "orders", pipeline, outputs, deadLetters });
});

test("parts that do not fit are errors", () => {
  // @ts-expect-error Lines are not rows.
  defineJob({ name: "orders", source: readLines("orders.csv"), pipeline, deadLetters });
  const ofNumbers = CollectionComposer.create<Order>();
  // @ts-expect-error The cells of a CSV file are text.
  defineJob({ name: "orders", source: readRecords("orders.csv"), pipeline: ofNumbers, deadLetters });
  const outputs = batchSink("words", async (_words: string[]) => {});
  // @ts-expect-error Orders are not words.
  defineJob({ name: "orders", pipeline, outputs, deadLetters });
});

test("a function of the user's can make a job of any source and pipeline that fit", () => {
  const jobOf = <In, Out>(source: Source<In>, steps: CollectionComposer<Out, In>) =>
    defineJob({ name: "orders", source, pipeline: steps, deadLetters });
  jobOf(readRecords<Row>("orders.csv"), pipeline);
});
