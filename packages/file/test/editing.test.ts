import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CollectionComposer, defineJob, type Failure } from "@spillway/core";
import { expect, onTestFinished, test } from "vitest";
import { fileDeadLetters, jsonLinesSink, readRecords } from "../src/index.ts";

const S = "Zq7hunter2Xv9";
const R = "[REDACTED]";

/** A job, with default settings, that has run over one file. Its step refuses every city but Lyon. */
async function ranOver(name: string, content: string, configure = (composer) => composer) {
  const folder = mkdtempSync(join(tmpdir(), "spillway-editing-"));
  const [input, output, queuePath] = [name, "out.jsonl", "dead.jsonl"].map((file) => join(folder, file));
  writeFileSync(input, content);
  const queue = fileDeadLetters(queuePath);
  const job = defineJob({
    name: "orders",
    source: readRecords(input),
    pipeline: configure(CollectionComposer.create()).map("Check", (order) => {
      if (order.city !== "Lyon") throw new Error("No such city");
      return order;
    }),
    outputs: jsonLinesSink(output),
    deadLetters: queue,
  });
  onTestFinished(async () => {
    await job.close();
    rmSync(folder, { recursive: true });
  });
  await job.run();

  async function only(): Promise<Failure> {
    const failures: Failure[] = [];
    for await (const failure of queue.read()) failures.push(failure);
    expect(failures).toHaveLength(1);
    return failures[0];
  }
  async function change(from: string, to: string) {
    const { id } = await only();
    return job.edit(id, (await job.draft(id)).text.replace(from, to));
  }
  /** The queue's file, and all that its base64 stands for. */
  function stored(): string {
    const text = readFileSync(queuePath, "utf8");
    return text + (text.match(/[\w+/]{12,}/g) ?? []).map((part) => Buffer.from(part, "base64")).join();
  }
  return { job, input, queuePath, only, change, stored, written: () => readFileSync(output, "utf8") };
}

test("a ragged row is edited as text, and once it parses, as JSON", async () => {
  const { job, only, change, written } = await ranOver("in.csv", "id,city\n1,Lyno,x\n");
  expect(await job.draft((await only()).id)).toMatchObject({ format: "text", text: "1,Lyno,x" });
  await expect(change(",x", ",y")).rejects.toThrow("still malformed");
  await change(",x", "");
  expect(await job.replay()).toMatchObject({ failedAgain: 1 });
  expect((await change("Lyno", "Lyon")).edit).toMatchObject({ revision: 2, originalText: "1,Lyno,x" });
  expect(await job.replay()).toMatchObject({ fixed: 1 });
  expect(written()).toBe('{"id":"1","city":"Lyon"}\n');
});

test("an edit keeps an integer that a double cannot hold", async () => {
  const { job, change, written } = await ranOver("in.jsonl", '{"id":9007199254740993,"city":"Lyno"}\n');
  await change("Lyno", "Lyon");
  await job.replay();
  expect(written()).toBe('{"id":9007199254740993,"city":"Lyon"}\n');
});

test.each([
  ["in.jsonl", `{"password":"${S}","city":"Lyno"}\n`, "Lyno", "Lyn"],
  ["in.jsonl", `{"password":"${S}" "city":"Lyn"}\n`, '" "', '","'],
  ["in.csv", `password,city\n${S},Lyno\n`, "Lyno", "Lyn"],
])(
  "a credential in %s stays out of the queue through edits and replays: %j",
  async (name, content, from, to) => {
    const { job, only, change, stored, written } = await ranOver(name, content);
    expect((await only()).withheld).toBe(true);
    await change(from, to);
    expect(stored()).not.toContain("hunter2");
    expect(await job.replay()).toMatchObject({ failedAgain: 1 });
    expect((await only()).originElement).toBe(`{"password":"${R}","city":"Lyn"}`);
    await expect(change(R, "swordfish")).rejects.toThrow(/patch.*withEncodedElements/);
    await change("Lyn", "Lyon");
    expect(stored()).not.toMatch(/hunter2|swordfish/);
    expect(await job.replay()).toMatchObject({ fixed: 1 });
    expect(written()).toBe(`{"password":"${S}","city":"Lyon"}\n`);
  },
);

test("a ragged row under a header that names a credential takes a patch, and no edit that could show it", async () => {
  const { job, only, change, stored, written } = await ranOver("in.csv", `city,password\n${S}\n`);
  expect((await job.draft((await only()).id)).text).toBe(R);
  await expect(change(R, `${R},x`)).rejects.toThrow("patch");
  await expect(change(R, "Lyon,abc")).rejects.toThrow("patch");
  await job.replay({ patch: (row) => `Lyon,${String(row)}` });
  expect(stored()).not.toContain("hunter2");
  expect(written()).toBe(`{"city":"Lyon","password":"${S}"}\n`);
});

test.for([
  ["spreads it", (row) => ({ ...row, city: "Lyon" })],
  ["reads its fields", (row) => ({ id: row.id, city: "Lyon" })],
  ["converts its fields", (row) => ({ id: Number(row.id), city: "Lyon" })],
] as const)("a malformed row stays a dead letter when a patch for whole rows %s", async ([, patch]) => {
  const { job } = await ranOver("in.csv", "id,city\n7\n");
  expect(await job.replay({ patch })).toMatchObject({
    outputs: 0,
    skips: [{ count: 1, reason: expect.stringContaining("was given its text") }],
  });
});

test("a patch may make the element of a malformed row's text", async () => {
  const { job, written } = await ranOver("in.csv", "id,city\n7\n");
  await job.replay({ patch: (text) => ({ id: text, city: "Lyon" }) });
  expect(written()).toBe('{"id":"7","city":"Lyon"}\n');
});

test("a patch gets a malformed row as a record once an edit has mended it", async () => {
  const { job, change, written } = await ranOver("in.csv", "id,city\n7\n");
  await change("7", "7,Lyno");
  await job.replay({ patch: (row) => ({ ...row, city: "Lyon" }) });
  expect(written()).toBe('{"id":"7","city":"Lyon"}\n');
});

test("a withheld record is not edited once its file has changed, or if a function chose its text", async () => {
  const changed = await ranOver("in.jsonl", `{"password":"${S}","city":"Lyno"}\n`);
  writeFileSync(changed.input, "{}\n");
  await expect(changed.change("Lyno", "Lyon")).rejects.toThrow("cannot be read again");
  const chosen = await ranOver("in.jsonl", '{"city":"Lyno"}\n', (composer) =>
    composer.withInputElementToString(() => "an order"),
  );
  await expect(chosen.change("Lyno", "Lyon")).rejects.toThrow("would store what the failure's text hides");
});

test("a change made by hand in the queue's file is not replayed in silence", async () => {
  const { job, queuePath } = await ranOver("in.jsonl", '{"city":"Lyno"}\n');
  writeFileSync(queuePath, readFileSync(queuePath, "utf8").replaceAll("Lyno", "Lyon"));
  expect((await job.replay()).skips).toEqual([
    { count: 1, reason: expect.stringContaining("spillway edit") },
  ]);
});
