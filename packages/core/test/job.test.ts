import { describe, expect, test, vi } from "vitest";
import { CollectionComposer, defineJob, memoryDeadLetters } from "../src/index.ts";
import { contentsOf, fail, gate, inputsOf, range, recordingSink, refusingSink } from "./support.ts";

/** A source whose position is a count of records. */
const logOf = (values) => ({
  batches: ({ from = 0 }) =>
    values.map((value, at) => [{ value, id: `r${at}`, position: at + 1 }]).slice(from),
});

function setUp(values = ["1", "x", "3"], changes = {}) {
  const outputs = recordingSink();
  const deadLetters = memoryDeadLetters();
  const jobWith = (parse = BigInt, more = {}) =>
    defineJob({
      name: "counts",
      source: logOf(values),
      pipeline: CollectionComposer.create().map("Parse", parse),
      outputs,
      deadLetters,
      ...changes,
      ...more,
    });
  return { values, outputs, deadLetters, jobWith };
}

describe("a later run", () => {
  test("does nothing with input that is finished, and says so", async () => {
    const { outputs, jobWith } = setUp();
    await jobWith().run();
    const onNotice = vi.fn();
    expect(await jobWith().run({ onNotice })).toMatchObject({ elements: 0, resumed: 3 });
    expect(onNotice).toHaveBeenCalledWith(expect.stringContaining("--again"));
    expect(outputs.items).toEqual([1n, 3n]);
  });

  test("runs only what was appended, through edited code", async () => {
    const { values, outputs, jobWith } = setUp();
    await jobWith().run();
    values.push("4");
    await jobWith(Number).run();
    expect(outputs.items).toEqual([1n, 3n, 4]);
  });

  test("with again, takes an old dead letter away when its record commits anew", async () => {
    const { values, deadLetters, jobWith } = setUp(["x", "y"]);
    await jobWith().run();
    values[0] = "1";
    await jobWith().run({ again: true });
    expect(inputsOf(await contentsOf(deadLetters))).toEqual(["y"]);
  });

  test("with again, resumes an unfinished one", async () => {
    const { outputs, jobWith } = setUp(["1", "2", "3"]);
    await jobWith().run();
    const stop = new AbortController();
    const stopping = (text) => (text === "2" && stop.abort(), `again ${text}`);
    await jobWith(stopping).run({ again: true, stop: stop.signal });
    await jobWith(stopping).run({ again: true });
    expect(outputs.items.slice(3)).toEqual(["again 1", "again 2", "again 3"]);
  });

  test("first stores the dead letters that the queue had refused", async () => {
    const { outputs, deadLetters, jobWith } = setUp();
    const full = { ...deadLetters, write: async () => fail("disk full") };
    await expect(jobWith(BigInt, { deadLetters: full }).run()).rejects.toThrow("disk full");
    await jobWith(String).run();
    expect(inputsOf(await contentsOf(deadLetters))).toEqual(["x"]);
    expect(outputs.items).toEqual([1n, 3n]);
  });

  test("gives a further sink the failures that it missed", async () => {
    const { jobWith } = setUp();
    await expect(jobWith(BigInt, { failures: recordingSink(() => fail("away")) }).run()).rejects.toThrow(
      "away",
    );
    const failures = recordingSink();
    await jobWith(BigInt, { failures }).run();
    expect(inputsOf(failures.items)).toEqual(["x"]);
  });
});

test("a replay into an output that has been emptied does not hide that from the next run", async () => {
  const queue = memoryDeadLetters();
  let outputsAreGone = false;
  const ledger = async (options) => ({ ...(await queue.jobLedger(options)), outputsAreGone });
  const { jobWith } = setUp(["1", "x"], { outputs: { ...recordingSink(), ledger }, deadLetters: queue });
  await jobWith().run();
  outputsAreGone = true;
  await jobWith(String).replay();
  outputsAreGone = false;
  await expect(jobWith().run()).rejects.toThrow(/gone or empty/);
  await jobWith().run({ continue: true });
  expect(await jobWith().run()).toMatchObject({ resumed: 2 });
});

test("a second start names the holder, and a replay waits", async () => {
  const { jobWith } = setUp(["1"]);
  const [started, finish, waits] = [gate(), gate(), gate()];
  const first = jobWith(() => (started.open(), finish.opened)).run();
  await started.opened;
  await expect(jobWith().run()).rejects.toThrow(/already in use by another call/);
  const replay = jobWith().replay({ onWait: waits.open });
  await waits.opened;
  finish.open();
  await Promise.all([first, replay]);
});

test("a queue that cannot keep a position says so before any step", async () => {
  const parse = vi.fn();
  const { jobWith } = setUp(["1"], { deadLetters: { ...memoryDeadLetters(), jobLedger: undefined } });
  await expect(jobWith(parse).run()).rejects.toThrow(/cannot keep its position/);
  expect(parse).not.toHaveBeenCalled();
});

test("a source without positions is a whole run each time", async () => {
  const { outputs, jobWith } = setUp([], { source: ["1"] });
  await jobWith().run();
  await jobWith().run();
  expect(outputs.items).toEqual([1n, 1n]);
});

test("jobs that share a queue touch only their own failures", async () => {
  const { deadLetters, jobWith } = setUp(["x"], { outputs: undefined });
  await jobWith().run();
  await jobWith(BigInt, { name: "other" }).run();
  await jobWith(String).replay();
  await jobWith().purge({ query: { job: "other" } });
  expect(await contentsOf(deadLetters)).toMatchObject([{ job: "other" }]);
});

describe("a replay", () => {
  test("counts outputs and filtered elements, and groups those that fail again", async () => {
    const { jobWith } = setUp(["a", "b", "c"]);
    await jobWith().run();
    const pipeline = CollectionComposer.create()
      .filter("Wanted", (text) => text !== "a")
      .map("Parse", (text) => (text === "b" ? text : fail(new RangeError("Still wrong"))));
    expect(await jobWith(BigInt, { pipeline }).replay()).toMatchObject({
      fixed: 2,
      failedAgain: 1,
      outputs: 1,
      filtered: 1,
      causes: [{ count: 1, example: { exceptionMessage: "Still wrong" } }],
    });
  });

  test("keeps the time of the first failure", async () => {
    const { deadLetters, jobWith } = setUp();
    const now = vi.spyOn(Date, "now").mockReturnValue(1000);
    await jobWith().run();
    now.mockRestore();
    await jobWith().replay();
    expect(await contentsOf(deadLetters)).toMatchObject([{ firstFailedAt: new Date(1000), attempts: 2 }]);
  });

  test("uses a patch, and does not store it", async () => {
    const { outputs, deadLetters, jobWith } = setUp(["1x", "y"]);
    await jobWith().run();
    await jobWith().replay({ patch: (text) => text.slice(0, -1) || "z" });
    expect(outputs.items).toEqual([1n]);
    expect(await contentsOf(deadLetters)).toMatchObject([{ originElement: "y" }]);
  });

  test("does not store the patch of an element that has fanned out either", async () => {
    const { outputs, jobWith } = setUp([[1, 2]]);
    const splitting = (check) =>
      jobWith(BigInt, {
        pipeline: CollectionComposer.create()
          .flatMap("Split", (all) => all)
          .map("Check", check),
      });
    await splitting((n) => (n === 1 ? n : fail())).run();
    await splitting(() => fail()).replay({ patch: (n) => n * 100 });
    await splitting(Number).replay({ patch: (n) => n * 100 });
    expect(outputs.items).toEqual([1, 200]);
  });

  test("keeps a malformed record as it was, if what a patch made of it fails", async () => {
    const source = { batches: () => [[{ error: new Error("Malformed"), bytes: Buffer.from("1;2") }]] };
    const { outputs, jobWith } = setUp([], { source });
    await jobWith().run();
    expect(await jobWith().replay({ patch: () => "wrong" })).toMatchObject({ failedAgain: 1 });
    await jobWith().replay({ patch: (text) => text.replace(";", "") });
    expect(outputs.items).toEqual([12n]);
  });

  test("in a dry run names the steps that would run again", async () => {
    const { jobWith } = setUp(["1"], { outputs: refusingSink(() => true) });
    await jobWith().run();
    expect((await jobWith().replay({ dryRun: true })).steps).toEqual([{ name: "Parse", count: 1 }]);
  });

  test("stores nothing once its lock is lost", async () => {
    const { outputs, deadLetters, jobWith } = setUp(["x"]);
    await jobWith().run();
    const lock = async () => Object.assign(async () => {}, { confirm: async () => fail("lock lost") });
    await expect(jobWith(String, { deadLetters: { ...deadLetters, lock } }).replay()).rejects.toThrow(
      "lock lost",
    );
    expect(outputs.items).toEqual([]);
  });
});

test("a preview runs the first twenty, and changes nothing", async () => {
  const { outputs, deadLetters, jobWith } = setUp(range(30).map((n) => `${n}x`));
  await jobWith().run();
  const before = await contentsOf(deadLetters);
  expect(await jobWith(parseFloat).preview()).toEqual(
    range(20).map((n) => ({ id: before[n].id, outputs: [n], filtered: 0, failures: [] })),
  );
  expect(await contentsOf(deadLetters)).toEqual(before);
  expect(outputs.items).toEqual([]);
});

test("a part is made when it is first needed, and closed before the job's own close", async () => {
  const events = [];
  const part = (name, sink) => () => (
    events.push(`make ${name}`), { ...sink, close: async () => events.push(`close ${name}`) }
  );
  const job = defineJob({
    name: "lazy",
    source: () => fail(),
    pipeline: CollectionComposer.create(),
    outputs: part("outputs", recordingSink()),
    deadLetters: part("queue", memoryDeadLetters()),
    close: () => events.push("close job"),
  });
  await job.preview();
  await job.close();
  expect(events).toEqual(["make queue", "close queue", "close job"]);
});

describe("a queue that ignores the fields of a query which it does not know", () => {
  async function setUpPlain() {
    const held = [];
    const deadLetters = {
      write: async (batch) => void held.push(...batch),
      remove: async (ids) => void held.splice(0, Infinity, ...held.filter(({ id }) => !ids.includes(id))),
      read: async function* ({ limit } = {}) {
        yield* held.slice(0, limit);
      },
    };
    const { outputs, jobWith } = setUp([], { deadLetters });
    await jobWith(BigInt, { name: "other", source: ["w"] }).run();
    await jobWith(BigInt, { source: ["x", "y"] }).run();
    return { held, outputs, job: jobWith(String) };
  }

  test("loses only the matches to a purge", async () => {
    const { held, job } = await setUpPlain();
    await job.purge({ query: { containing: "convert y" } });
    expect(inputsOf(held)).toEqual(["w", "x"]);
  });

  test("keeps another job's failures out of a replay", async () => {
    const { outputs, job } = await setUpPlain();
    await job.replay();
    expect(outputs.items).toEqual(["x", "y"]);
  });
});
