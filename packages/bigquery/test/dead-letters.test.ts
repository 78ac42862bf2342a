import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CollectionComposer, defineJob, utf8Coder } from "@spillway/core";
import { queueContract } from "@spillway/core/testing";
import { fileDeadLetters } from "@spillway/file";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bigQueryDeadLetters, bigQueryFailureSink, readFailures } from "../src/index.ts";
import { ASGARDE_ENCODED, failureWith, fullFailure } from "./failures.ts";
import { collect, fakeBigQuery } from "./fake-bigquery.ts";

vi.spyOn(process, "emitWarning").mockImplementation(() => {});

async function open(fields?: typeof ASGARDE_ENCODED) {
  const fake = await fakeBigQuery(fields);
  const folder = mkdtempSync(join(tmpdir(), "spillway-bigquery-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const newQueue = (table = fake.table) =>
    bigQueryDeadLetters({ ...fake.options, table, ledger: fileDeadLetters(join(folder, "ledger")) });
  return { fake, newQueue, queue: newQueue() };
}

describe("the queue contract", () => {
  // BigQuery cannot store half a surrogate pair, and orders by a failure's time, not by its write.
  const testedOtherwise = /^gives back every field|written again after its removal/;
  const cases = queueContract(async () => (await open()).queue);
  test.each(cases.filter(({ name }) => !testedOtherwise.test(name)))("$name", ({ run }) => run());
});

test("holds every field of a failure that is written again after its removal, or replaced by itself", async () => {
  const { queue } = await open();
  const failure = fullFailure();
  await queue.write([failure]);
  await queue.remove([failure.id]);
  await queue.write([failure]);
  expect(await collect(queue.read())).toHaveLength(1);
  await queue.replace({ remove: [failure.id], add: [failure] });
  expect((await collect(queue.read())).map((each) => each.toJSON())).toEqual([failure.toJSON()]);
});

test("a failure that a plain sink wrote twice, at two times, leaves with one removal and stays in the history", async () => {
  const { fake, queue, newQueue } = await open();
  const copies = ["2026-01-01T00:00:00Z", "2026-01-02T00:00:00Z"].map((timestamp) =>
    failureWith({ id: "a", timestamp }),
  );
  await bigQueryFailureSink(fake.options).write([...copies, fullFailure({ id: "b" })]);
  await queue.remove(["a"]);
  expect(await collect(newQueue().read())).toMatchObject([{ id: "b", job: "nightly" }]);
  expect(await collect(readFailures(fake.options))).toMatchObject([{ id: "a" }, { id: "b" }]);
});

test("Asgarde's rows replay from the first origin, equal ones each, and a second replay finds none", async () => {
  const { fake, queue, newQueue } = await open(ASGARDE_ENCODED);
  const row = {
    pipeline_step: "Score",
    input_element: "['Lyon', '3']",
    origin_element: "Lyon,3",
    exception_type: "ValueError",
    stack_trace: "Traceback",
    origin_element_bytes: Buffer.from("Lyon,3"),
    origin_element_coder: "StrUtf8Coder",
  };
  fake.stored.rows.push(row, row);
  const pipeline = CollectionComposer.create<string>()
    .setCoder({ ...utf8Coder, name: "StrUtf8Coder" })
    .withOriginElement()
    .map("Split", (line) => line.split(","))
    .map("Score", ([team, goals]) => ({ team, goals: Number(goals) }));
  const stored = [];
  const outputs = { write: async (batch) => void stored.push(...batch) };

  expect(await pipeline.replay(queue, { outputs, query: { limit: 1 } })).toMatchObject({ fixed: 1 });
  expect(await pipeline.replay(newQueue(), { outputs })).toMatchObject({ fixed: 1, skipped: 0 });
  expect(await pipeline.replay(newQueue(), { outputs })).toMatchObject({ fixed: 0, skipped: 0 });
  expect(stored).toEqual(Array(2).fill({ team: "Lyon", goals: 3 }));
});

test("a job edits a failure in the table, and replays only the edited one", async () => {
  const { queue } = await open();
  const stored = [];
  const job = defineJob({
    name: "numbers",
    source: ["{1"],
    pipeline: CollectionComposer.create<string>().map("Parse", (line) => JSON.parse(line)),
    outputs: { write: async (batch) => void stored.push(...batch) },
    deadLetters: queue,
  });
  await job.run();
  const [{ id }] = await collect(queue.read());
  await job.edit(id, (await job.draft(id)).text.replace("{", ""));
  expect(await collect(queue.read())).toMatchObject([{ id, job: "numbers", edit: { originalText: "{1" } }]);
  expect(await job.replay()).toMatchObject({ fixed: 1 });
  expect(await job.replay()).toMatchObject({ fixed: 0 });
  await job.close();
  expect(stored).toEqual([1]);
});

test("a list of removals that cannot be read rejects, and is not taken for an empty one", async () => {
  const { fake, queue } = await open();
  await queue.write([failureWith()]);
  fake.rest.faults.push(403);
  await expect(collect(queue.read())).rejects.toThrow("Cannot read BigQuery table shop.t_removed");
});

test("says that it needs a ledger, and that a dataset is missing", async () => {
  const { fake, newQueue } = await open();
  expect(() => bigQueryDeadLetters(fake.options)).toThrow('needs a "ledger"');
  const queue = newQueue(fake.bigquery.dataset("typo").table("t"));
  await expect(collect(queue.read())).rejects.toThrow("Not found: Dataset");
});
