import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { describe, expect } from "vitest";
import {
  BROKEN,
  FIXED,
  HELD_UNTIL_INTERRUPTED,
  jobModule,
  manyOrders,
  ORDERS,
  pricing,
} from "./pipelines.ts";
import { expectRefusal, fileQueue, test } from "./queues.ts";
import { jsonLines, type Workspace } from "./workspace.ts";

const runInto = (output: string, queue = "dead.jsonl") =>
  `run pipeline.js --input orders.jsonl --output ${output} --dead-letters ${queue}`.split(" ");
const replayInto = (output: string) => `replay dead.jsonl --pipeline fixed.js --output ${output}`.split(" ");
const ids = (user: Workspace, file = "priced.jsonl") => jsonLines(user.read(file)).map(({ id }) => id);
const left = async (user: Workspace) => (await fileQueue(user)).stored();

function setUp(user: Workspace, parts?: string): void {
  user.write("pipeline.js", BROKEN);
  user.write("fixed.js", FIXED);
  user.write("job.js", jobModule(parts));
  user.write("orders.jsonl", ORDERS);
}

describe("a job's module", () => {
  test("stands for the pipeline and the queue, and is closed", async ({ user }) => {
    setUp(user, 'close: () => console.log("closed"),');
    expect(await user.spillway(["run", "job.js"])).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/^5 records: 1 output, 1 filtered, 3 failures\.\n.*\nclosed\n$/),
    });
    expect((await user.spillway(["summary", "job.js"])).stderr).toBe(
      "3 failures, 2 causes, 3 replayable.\nclosed\n",
    );
    user.write("pipeline.js", FIXED);
    expect((await user.spillway(["replay", "job.js", "--step", "Price"])).stderr).toMatch(/^2 fixed, /);
    expect((await user.spillway(["purge", "job.js", "--yes"])).stderr).toMatch(
      /^Deleted 1 failure from the job "orders"/,
    );
    expect([ids(user), await left(user)]).toEqual([[1, 2, 5], []]);
  });

  test.for(["module", "commonjs"])("may be TypeScript, in a package of type %s", async (type, { user }) => {
    setUp(user);
    user.write("package.json", JSON.stringify({ type }));
    rmSync(user.path("pipeline.js"));
    user.write("pipeline.ts", BROKEN);
    user.write("job.ts", jobModule());
    await user.spillway(["run", "job.ts"]);
    user.write("pipeline.ts", FIXED);
    await user.spillway(["replay", "job.ts"]);
    expect(ids(user)).toEqual([1, 2, 5]);
  });

  test.for([
    [["run", "job.js", "--output", "other.jsonl", "--format", "csv"], "Leave out --format, --output."],
    [["run", "job.js", "--dead-letters", "other.jsonl"], "Leave out --dead-letters."],
    [["replay", "job.js", "--output", "other.jsonl"], "Leave out --output."],
    [["list", "job.js", "--key", "failures"], "Leave out --key."],
    [["replay", "job.js", "--requeue"], "has no consumers"],
    [["summary", "pipeline.js"], "is a pipeline, which has no queue"],
    [["run", "pipeline.js"], "Give --dead-letters"],
  ] as const)("%j is wrong usage, and makes no file", async ([args, reason], { user }) => {
    setUp(user);
    const before = readdirSync(user.folder);
    expectRefusal(await user.spillway(args), 2, reason);
    expect(readdirSync(user.folder)).toEqual(before);
  });

  test("sees no other job's failures", async ({ user }) => {
    setUp(user);
    await user.spillway(runInto("flags.jsonl"));
    const [other] = await left(user);
    await user.spillway(["run", "job.js"]);
    expectRefusal(await user.spillway(["show", "job.js", other!.id]), 1, "No id in the queue");
    await user.spillway(["purge", "job.js", "--yes"]);
    expect((await left(user)).map(({ job }) => job)).toEqual(Array(3).fill("output:flags.jsonl"));
  });
});

describe("a later run", () => {
  test("does nothing, reads what was added, or reads all --again", async ({ user }) => {
    setUp(user);
    await user.spillway(["run", "job.js"]);
    expect(await user.spillway(["run", "job.js"])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("--again"),
    });
    user.write("orders.jsonl", `${ORDERS}{"id":6}\n`);
    await user.spillway(["run", "job.js"]);
    expect(ids(user)).toEqual([1, 6]);
    await user.spillway(["run", "--again", "job.js"]);
    await user.spillway(["run", "job.js", "--again", "orders.jsonl"]);
    expect([ids(user), (await left(user)).length]).toEqual([[1, 6, 1, 6, 1, 6], 3]);
  });

  test("stops where the output is gone, until told to --continue", async ({ user }) => {
    setUp(user);
    await user.spillway(runInto("priced.jsonl"));
    rmSync(user.path("priced.jsonl"));
    user.write("orders.jsonl", `${ORDERS}{"id":6}\n`);
    expectRefusal(await user.spillway(runInto("priced.jsonl")), 1, /--again.*--continue|--continue.*--again/);
    expect((await user.spillway([...runInto("priced.jsonl"), "--continue"])).code).toBe(0);
    expect(ids(user)).toEqual([6]);
  });

  test("names the run that is still going", async ({ user }) => {
    setUp(user);
    user.write("pipeline.js", HELD_UNTIL_INTERRUPTED);
    const first = user.start(runInto("priced.jsonl"));
    await first.printed("held");
    expectRefusal(await user.spillway(runInto("priced.jsonl")), 1, `process ${first.child.pid}`);
  });

  test("goes on after kill -9", async ({ user }) => {
    const dying =
      'if (order.id === 30_000) { await new Promise((go) => setTimeout(go, 300)); process.kill(process.pid, "SIGKILL"); }';
    user.write("pipeline.js", pricing(`${dying} return order;`));
    user.write("orders.jsonl", manyOrders(40_000));
    expect((await user.spillway(runInto("priced.jsonl"))).code).toBe(null);
    user.write("pipeline.js", FIXED);
    await user.spillway(runInto("priced.jsonl"));
    expect(user.read("priced.jsonl") === manyOrders(40_000)).toBe(true);
  });
});

describe("a job made of flags", () => {
  test("is the same from another folder, and after a move", async ({ user }) => {
    setUp(user);
    await user.spillway(runInto("out/priced.jsonl"));
    mkdirSync(user.path("moved"));
    renameSync(user.path("out"), user.path("moved/results"));
    const again = await user.spillway(runInto(user.path("moved/results/priced.jsonl")));
    expect(again).toMatchObject({ code: 0, stderr: expect.stringContaining("--again") });
    await user.spillway(replayInto("moved/results/priced.jsonl"));
    expect(ids(user, "moved/results/priced.jsonl")).toEqual([1, 2, 5]);
  });

  test("replays its own failures, and says that others are left", async ({ user }) => {
    setUp(user);
    await user.spillway(runInto("a/priced.jsonl"));
    await user.spillway(runInto("b/priced.jsonl"));
    expect((await user.spillway(replayInto("a/priced.jsonl"))).stderr).toContain(
      "Left alone: 3 failures of other jobs.",
    );
    expect([ids(user, "a/priced.jsonl"), ids(user, "b/priced.jsonl")]).toEqual([[1, 2, 5], [1]]);
  });

  test("replays into a new output those of any such job, and none of a module's", async ({ user }) => {
    setUp(user);
    await user.spillway(["run", "job.js"]);
    await user.spillway(runInto("flags.jsonl"));
    await user.spillway([...replayInto("other.jsonl"), "--limit", "2"]);
    await user.spillway(replayInto("other.jsonl"));
    expect(ids(user, "other.jsonl")).toEqual([2, 5]);
    expect((await left(user)).map(({ job }) => job)).toEqual([
      "orders",
      "orders",
      "orders",
      "output:flags.jsonl",
    ]);
  });

  test("replays what failed in a run into a pipe", async ({ user }) => {
    setUp(user);
    await user.shell(["run", "pipeline.js", "--dead-letters", "dead.jsonl"], "< orders.jsonl > priced.jsonl");
    await user.spillway(replayInto("priced.jsonl"));
    expect(ids(user)).toEqual([1, 2, 5]);
  });

  test("into a pipe, replaces its own earlier failures and no other pipeline's", async ({ user }) => {
    setUp(user);
    for (const module of ["pipeline.js", "pipeline.js", "fixed.js"])
      await user.spillway(["run", module, "--input", "orders.jsonl", "--dead-letters", "dead.jsonl"]);
    expect((await left(user)).map(({ job }) => job)).toEqual([
      ...Array(3).fill("stream:pipeline.js"),
      "stream:fixed.js",
    ]);
  });

  test("from a pipe, shares its output but not its position", async ({ user }) => {
    setUp(user);
    await user.spillway(runInto("priced.jsonl"));
    const piped = await user.spillway(
      "run pipeline.js --output priced.jsonl --dead-letters dead.jsonl".split(" "),
      {
        input: '{"id":6}\n{"id":7,"yen":true}\n',
      },
    );
    expect(piped.stderr).toContain("2 lines: 1 output, 0 filtered, 1 failure.\n");
    await user.spillway(runInto("priced.jsonl"));
    await user.spillway(replayInto("priced.jsonl"));
    expect(ids(user)).toEqual([1, 6, 2, 5, 7]);
  });

  test("takes its module after --input", async ({ user }) => {
    setUp(user);
    const { stdout } = await user.spillway([
      "run",
      "--dead-letters",
      "dead.jsonl",
      "--input",
      "orders.jsonl",
      "pipeline.js",
    ]);
    expect(stdout).toBe('{"id":1}\n');
  });

  test.for([
    "run pipeline.js --input orders.jsonl --output URL --dead-letters dead.jsonl",
    "run pipeline.js --input orders.jsonl URL --dead-letters dead.jsonl",
    "run pipeline.js --input orders.jsonl --dead-letters URL",
    "run job.js --again URL",
    "replay dead.jsonl --pipeline fixed.js --output URL",
    "replay dead.jsonl --pipeline URL --output priced.jsonl",
    "replay job.js --patch URL",
    "ui dead.jsonl --pipeline fixed.js --output URL",
    "summary URL",
  ])("%s is wrong usage, shows no password and changes nothing", async (line, { user }) => {
    setUp(user);
    await user.spillway(["run", "pipeline.js", "--dead-letters", "dead.jsonl"], { input: ORDERS });
    const before = readdirSync(user.folder);
    const ended = await user.spillway(
      line.replace("URL", "postgres://app:hunter2@db/shop?password=hunter3").split(" "),
    );
    expectRefusal(ended, 2, "URL");
    expect(ended.stderr).not.toContain("hunter");
    expect([readdirSync(user.folder), (await left(user)).length]).toEqual([before, 3]);
  });

  test.for([[[]], [["--output", "priced.jsonl"]], [["--output", "priced.csv"]]])(
    "with %j takes a last step that returns nothing",
    async ([output], { user }) => {
      user.write("pipeline.js", pricing(""));
      user.write("orders.jsonl", manyOrders(3));
      const args = [
        "run",
        "pipeline.js",
        "--input",
        "orders.jsonl",
        "--dead-letters",
        "dead.jsonl",
        ...output!,
      ];
      const { code, stdout, stderr } = await user.spillway(args);
      expect([code, stdout, await left(user)]).toEqual([0, "", []]);
      expect(stderr).toMatch(
        /^Where the last step returns nothing.*\n3 lines: 3 outputs, 0 filtered, 0 failures\.\n$/,
      );
      expect((await user.spillway(args)).code).toBe(0);
    },
  );
});

describe("a composer's own source", () => {
  const RUN = ["run", "pipeline.js", "--dead-letters", "dead.jsonl"];
  const OWN = FIXED.replace(".create()", `.of(['{"id":"own"}'])`);

  test.for([
    ["< /dev/null", "own"],
    ["< <(true)", "own"],
    ["", "own"],
    [`< <(echo '{"id":"given"}')`, "given"],
    [`< <(sleep 2; echo '{"id":"given"}')`, "given"],
    ["< given.jsonl", "given"],
    ["--input given.jsonl", "given"],
  ])("with %j, the %s records run", async ([rest, id], { user }) => {
    user.write("pipeline.js", OWN);
    user.write("given.jsonl", '{"id":"given"}\n');
    expect(await user.shell(RUN, rest!)).toMatchObject({ code: 0, stdout: `{"id":"${id}"}\n` });
  });

  test("without one, no input is never silent", async ({ user }) => {
    user.write("pipeline.js", FIXED);
    expectRefusal(await user.shell(RUN, "< /dev/null"), 2, "There is nothing to read");
    expect(existsSync(user.path("dead.jsonl"))).toBe(false);
    expect((await user.spillway(RUN)).stderr).toContain("Nothing came on standard input");
  });
});

test("--max-failures exits with 3 while more are left", async ({ user }) => {
  setUp(user);
  const code = async (line: string) => (await user.spillway(line.split(" "))).code;
  expect(await code("run job.js --max-failures 2")).toBe(3);
  expect(await code("run job.js --max-failures 3")).toBe(0);
  expect(await code("summary job.js --max-failures 2")).toBe(3);
  expect(await code("summary job.js --max-failures 2 --step Price")).toBe(0);
  user.write("pipeline.js", FIXED);
  expect(await code("replay job.js --step Price --max-failures 0")).toBe(3);
  expect(await code("replay job.js --max-failures 1")).toBe(0);
});
