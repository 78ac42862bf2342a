import { describe, expect } from "vitest";
import { test } from "../queues.ts";
import { bothWays, ids, Trial, writeInput, writeJob } from "./jobs.ts";

const DOWN = 'Object.assign(new Error("connect ECONNREFUSED"), { code: "ECONNREFUSED" })';

test("a rate counts the calls of all threads", async ({ user }) => {
  writeInput(user, 200);
  const steps = `.map("Read", meet)
    .map("Arrive", (row) => { console.log("arrived"); return row; })
    .map("Call", (row) => { log("calls", row.id); return row; }, { rate: { limit: 7, perMs: 3_600_000 } })`;
  writeJob(user, { steps });
  const trial = new Trial(user);
  const running = trial.start("run job.js --threads 2");
  // After seven calls, one more record waits in each thread.
  await running.printed(/(arrived\n){9}/);
  running.child.kill("SIGKILL");
  await running.ended;
  expect(trial.lines("calls")).toHaveLength(7);
});

describe("a failure limit stops at the same record as without threads", () => {
  test.for([
    ["{ count: 12 }", "row.id % 211 === 5"],
    ["{ ratio: 0.1 }", "row.id > 2000 && row.id % 2"],
    ["{ ratio: 0.1, minElements: 333 }", "row.id < 34"],
  ])("%s", async ([limit, isBad], { user }) => {
    writeInput(user, 5000);
    const steps = `.map("Read", meet).map("Check", (row) => (${isBad} ? fail(new Error("Bad")) : row))`;
    writeJob(user, { steps: `${steps}.withFailureLimit(${limit})` });
    const { expected, actual } = await bothWays(user);
    expect(actual).toEqual({ ...expected, code: 1 });
  });

  test("and counts what the sink refuses", async ({ user }) => {
    writeInput(user, 50);
    const outputs = '{ write: async (rows) => rows.map((_, index) => ({ index, error: new Error("No") })) }';
    writeJob(user, { steps: ".withFailureLimit({ count: 3 })", outputs });
    expect(await new Trial(user).run()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("past the failure limit of 3"),
    });
  });
});

describe("in an outage", () => {
  const calling = (options: string) => `.map("Read", meet).map("Call", (row) => {
    if (existsSync("up")) return row;
    log("calls", row.id);
    throw ${DOWN};
  }, ${options})`;

  test("a step with retry pauses, and makes no dead letter", async ({ user }) => {
    writeInput(user, 2000);
    writeJob(user, { steps: calling("{ retry: { attempts: 2, delayMs: 0 } }") });
    const trial = new Trial(user);
    const running = trial.start("run job.js --threads 2");
    await running.printed('Paused: The service of step "Call" is down');
    user.write("up", "");
    expect((await running.ended).stderr).toContain("Running.");
    expect([trial.ids(), await trial.failures()]).toEqual([ids(2000), []]);
  });

  test("a thread that sees only its start and its end makes no dead letter", async ({ user }) => {
    writeInput(user, 2000);
    const steps = `.map("Read", meet).map("Call", (row) => {
      // The thread that had the first record is busy for the rest of the outage.
      while (hadFirst && row.id > 0 && !existsSync("up"));
      hadFirst ||= row.id === 0;
      if (row.id === 0) writeFileSync("down", "");
      while (!existsSync("down"));
      if (existsSync("up")) return row;
      throw ${DOWN};
    }, { retry: { attempts: 2, delayMs: 0 } })`;
    writeJob(user, { before: "let hadFirst = false;", steps });
    const trial = new Trial(user);
    const running = trial.start("run job.js --threads 2");
    await running.printed('Paused: The service of step "Call" is down');
    user.write("up", "");
    await running.ended;
    expect([trial.ids(), await trial.failures()]).toEqual([ids(2000), []]);
  });

  test("the calls of all threads make one streak", async ({ user }) => {
    writeInput(user, 2000);
    writeJob(user, { steps: calling("{ breaker: { after: 40, giveUpMs: 0 } }") });
    const trial = new Trial(user);
    expect(await trial.run()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("has been down for"),
    });
    // The other thread learns of it at its next call.
    expect(trial.lines("calls").length).toBeOneOf([40, 41]);
  });
});

test("a pipeline with keys runs without threads, and says why", async ({ user }) => {
  writeInput(user, 30);
  const steps = `.withKey(({ id }) => id % 10)
    .map("Apply", (row) => (row.id === 13 ? fail(new Error("Bad")) : { ...row, isMainThread }))`;
  writeJob(user, { steps });
  const trial = new Trial(user);
  expect((await trial.run()).stderr).toContain("Running without threads: withKey needs one thread");
  expect(trial.lines()).toEqual(
    ids(30).flatMap((id) => (id === 13 || id === 23 ? [] : { id, isMainThread: true })),
  );
  expect((await trial.failures()).map(({ pipelineStep }) => pipelineStep)).toEqual(["Apply", "(held)"]);
});
