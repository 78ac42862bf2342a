import { describe, expect } from "vitest";
import { test } from "../queues.ts";
import { ids, Trial, writeInput, writeJob } from "./jobs.ts";

const COUNT = 3000;
const allBut = (...gone: number[]) => ids(COUNT).filter((id) => !gone.includes(id));
const dyingAt = (poison: number[], how: string) =>
  `.map("Price", (row) => { if (!isMainThread && ${JSON.stringify(poison)}.includes(row.id)) { ${how} } return row; })`;

describe("a record that kills its thread", () => {
  test.for([
    ["process.exit(7) was called", "process.exit(7);"],
    ["it ran out of memory", "for (const kept = []; ; ) kept.push(new Array(10_000).fill(row));"],
    ["Nobody waits", 'void Promise.reject(new Error("Nobody waits"));'],
  ])("is set aside and can be replayed: %s", async ([why, how], { user }) => {
    writeInput(user, COUNT);
    writeJob(user, { steps: dyingAt([0, 1700, 1701], how!) });
    const trial = new Trial(user, "run", { NODE_OPTIONS: "--max-old-space-size=64" });
    expect(await trial.run()).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Setting aside the record on line 1701 of in.jsonl"),
    });
    expect(trial.ids()).toEqual(allBut(0, 1700, 1701));
    expect(await trial.failures()).toMatchObject(
      [1, 1701, 1702].map((line) => ({
        pipelineStep: "(delivery)",
        context: { line },
        exceptionMessage: `The thread that ran this record died: ${why}.`,
      })),
    );
    await trial.start("replay job.js").ended;
    expect([trial.ids().slice(-3), await trial.failures()]).toEqual([[0, 1700, 1701], []]);
  });

  test("is told from the others in its batch, and from those under way beside it", async ({ user }) => {
    writeInput(user, COUNT);
    const steps = `.mapBatch("Price", async (rows) => {
      await sleep(0);
      return rows.some(({ id }) => id === 2900) ? process.exit(1) : rows;
    }, { size: 50, maxWaitMs: 600_000 }).withConcurrency(4)`;
    writeJob(user, { steps });
    const trial = new Trial(user);
    await trial.run();
    expect(trial.ids()).toEqual(allBut(2900));
  });
});

describe("a thread that dies", () => {
  test("of no record's fault sets none aside", async ({ user }) => {
    writeInput(user, COUNT);
    writeJob(user, {
      before: "let calls = 0;",
      steps: '.map("Leak", (row) => (++calls > 700 ? process.exit(1) : row))',
    });
    const trial = new Trial(user);
    await trial.run();
    expect([trial.ids(), await trial.failures()]).toEqual([allBut(), []]);
  });

  test("before its output is refused still leaves that failure with its origin", async ({ user }) => {
    writeInput(user, 40);
    const steps = `.map("Price", async (row) => {
        while (row.id === 39 && !existsSync(at("writing"))) await sleep(1);
        if (row.id === 39 && !existsSync(at("died"))) { log("died", 1); process.exit(1); }
        return row;
      })
      .flatMap("Split", ({ id }) => [{ id, part: 0 }, { id, part: 1 }])`;
    const outputs = `{ async write(rows) {
      log("writing", 1);
      while (!existsSync(at("died"))) await sleep(1);
      const isBad = ({ id, part }) => id === 0 && part === 1;
      for (const row of rows) if (!isBad(row)) log("out", row);
      return rows.flatMap((row, index) => (isBad(row) ? { index, error: new Error("No room") } : []));
    } }`;
    // Enough at once for the last record to be under way while the first is being written.
    writeJob(user, { steps: `${steps}.withConcurrency(8)`, outputs });
    const trial = new Trial(user);
    expect(await trial.run("--threads 1")).toMatchObject({ code: 0 });
    expect(trial.lines()).toHaveLength(79);
    expect(await trial.failures()).toMatchObject([
      {
        pipelineStep: "(output)",
        inputElement: '{"id":0,"part":1}',
        originElement: '{"id":0}',
        fannedOut: true,
      },
    ]);
  });
});

describe("a run ends with the cause, and all before it committed,", () => {
  test.for([
    [
      "Not for the queue",
      '.map("Price", (row) => (row.id === 2000 ? fail(new Error("Not for the queue")) : row), { catchIf: () => false })',
    ],
    [
      "a promise that nothing can settle",
      '.map("Price", (row) => (row.id === 2000 ? new Promise(() => {}) : row))',
    ],
  ])("at %s", async ([message, steps], { user }) => {
    writeInput(user, COUNT);
    writeJob(user, { steps: `.map("Read", meet)${steps}` });
    const trial = new Trial(user);
    expect(await trial.run()).toMatchObject({ code: 1, stderr: expect.stringContaining(message!) });
    expect(trial.ids()).toEqual(ids(2000));
  });

  test.for([
    [
      "No connection",
      {
        steps: '.apply("Price", { setup: () => fail(new Error("No connection")), process: (row) => [row] })',
      },
    ],
    [
      "A thread died as it started: Cannot load the module job.js",
      { before: 'if (!isMainThread) process.chdir(".");', steps: "" },
    ],
  ] as const)("at %s", async ([message, parts], { user }) => {
    writeInput(user, COUNT);
    writeJob(user, parts);
    const trial = new Trial(user);
    expect(await trial.run()).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect([trial.ids(), await trial.failures()]).toEqual([[], []]);
  });
});

describe("a run that is cut short goes on with any number of threads", () => {
  test.for(["SIGINT", "SIGKILL"] as const)("after %s", async (signal, { user }) => {
    writeInput(user, COUNT);
    const steps = `.map("Price", async (row) => {
      if (row.id === Number(process.env.SLOW_FROM)) console.log("slow");
      if (row.id >= Number(process.env.SLOW_FROM)) await sleep(20);
      return row.id % 100 ? row : fail(new Error("Bad"));
    })`;
    writeJob(user, { steps });
    const trial = new Trial(user);
    for (const [flags, from] of [
      [" --threads 2", 700],
      ["", 1400],
      [" --threads 3", 2100],
    ] as const) {
      const running = trial.start(`run job.js${flags}`, { SLOW_FROM: `${from}` });
      await running.printed("slow");
      running.child.kill(signal);
      expect((await running.ended).code).toBe(signal === "SIGINT" ? 130 : null);
    }
    await trial.run("--threads 1");
    expect(trial.ids()).toEqual(ids(COUNT).filter((id) => id % 100));
    expect(await trial.failures()).toHaveLength(COUNT / 100);
  });
});
