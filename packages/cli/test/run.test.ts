import { execFileSync } from "node:child_process";
import {
  cpSync,
  createWriteStream,
  existsSync,
  linkSync,
  mkdirSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { describe, expect } from "vitest";
import { describeWithRedis } from "../../redis/test/redis-server.ts";
import { BROKEN, FIXED, HELD_UNTIL_INTERRUPTED, manyOrders, ORDERS, pricing } from "./pipelines.ts";
import { expectRefusal, fileQueue, onEachQueue, test, useRedis } from "./queues.ts";
import { CORE, hasTerminal, jsonLines, screenLines } from "./workspace.ts";

const RUN = ["run", "pipeline.js", "--dead-letters", "dead.jsonl"];
const FILES = ["--input", "orders.jsonl", "--output", "priced.jsonl"];

onEachQueue("run", (makeQueue) => {
  test("stores outputs and failures, and exits with 0", async ({ user }) => {
    const queue = await makeQueue(user);
    user.write("pipeline.js", BROKEN);
    user.write("orders.jsonl", ORDERS);
    const { code, stdout, stderr } = await user.spillway([
      "run",
      "pipeline.js",
      ...FILES,
      "--dead-letters",
      ...queue.args,
    ]);
    expect([code, stdout]).toEqual([0, ""]);
    expect(stderr).toMatch(/^5 lines: 1 output, 1 filtered, 3 failures\.\nThe failures are in /);
    expect(user.read("priced.jsonl")).toBe('{"id":1}\n');
    expect((await queue.stored()).map(({ pipelineStep, context }) => [pipelineStep, context])).toEqual([
      ["Price", { file: "orders.jsonl", line: 2 }],
      ["Parse", { file: "orders.jsonl", line: 4 }],
      ["Price", { file: "orders.jsonl", line: 5 }],
    ]);
  });

  test("without a failure, leaves an empty queue", async ({ user }) => {
    const { args } = await makeQueue(user);
    user.write("pipeline.js", FIXED);
    await user.spillway(["run", "pipeline.js", "--dead-letters", ...args], { input: '{"id":1}' });
    expect(await user.spillway(["summary", ...args, "--json"])).toMatchObject({ code: 0, stdout: "[]\n" });
  });

  test("and replay work with a pipeline that has its own copy of core", async ({ user }) => {
    const queue = await makeQueue(user);
    const copy = user.path("node_modules/@spillway/core");
    rmSync(copy);
    for (const part of ["package.json", "dist"])
      cpSync(`${CORE}/${part}`, `${copy}/${part}`, { recursive: true });
    symlinkSync(`${CORE}/node_modules`, `${copy}/node_modules`);
    user.write("broken.js", BROKEN);
    user.write("fixed.js", FIXED);
    await user.spillway(["run", "broken.js", "--dead-letters", ...queue.args], { input: ORDERS });
    const { stderr } = await user.spillway([
      "replay",
      ...queue.args,
      "--pipeline",
      "fixed.js",
      "--output",
      "priced.jsonl",
    ]);
    expect(stderr).toMatch(/^2 fixed, 1 failed again, 0 skipped\.\n/);
    expect(await queue.stored()).toMatchObject([
      { pipelineStep: "Parse", attempts: 2, context: { line: 4 } },
    ]);
  });
});

test("standard output holds only outputs, safe to show, whatever the steps log", async ({ user }) => {
  user.write(
    "pipeline.js",
    pricing('console.log("pricing", order.id); return order;', "setInterval(() => {}, 1000);"),
  );
  const { code, stdout, stderr } = await user.spillway(RUN, {
    input: '{"id":1}\n{"id":2,"note":"\x9b2J"}\n',
  });
  expect([code, stdout]).toEqual([0, '{"id":1}\n{"id":2,"note":"\\u009b2J"}\n']);
  expect(stderr).toBe("pricing 1\npricing 2\n2 lines: 2 outputs, 0 filtered, 0 failures.\n");
  expect(statSync(user.path("dead.jsonl")).mode & 0o777).toBe(0o600);
});

test("--json gives the counts, and a second run says that it appends", async ({ user }) => {
  user.write("pipeline.js", BROKEN);
  user.write("orders.jsonl", ORDERS);
  user.write("priced.jsonl", '{"id":0}\n');
  const { stdout, stderr } = await user.spillway([...RUN, ...FILES, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ elements: 5, outputs: 1, filtered: 1, failures: 3 });
  expect(stderr).toBe("Appending to priced.jsonl, which is not empty.\n");
  expect(user.read("priced.jsonl")).toBe('{"id":0}\n{"id":1}\n');
});

describe("the pipeline's module", () => {
  const typed = pricing(
    "return { id: order.id as number, kind: Kind.Sale, tax };",
    'import { tax } from "./tax.js";\nenum Kind { Sale = "sale" }',
  );

  test.for(["module", "commonjs"])("may be TypeScript, in a package of type %s", async (type, { user }) => {
    user.write("package.json", JSON.stringify({ type }));
    user.write("my #1 pipeline.ts", typed);
    user.write("tax.ts", "export const tax: number = 20;");
    const { stdout } = await user.spillway(["run", "my #1 pipeline.ts", "--dead-letters", "dead.jsonl"], {
      input: '{"id":1}',
    });
    expect(stdout).toBe('{"id":1,"kind":"sale","tax":20}\n');
  });

  test.for([
    ["module", "pipeline.ts"],
    ["commonjs", "pipeline.ts"],
    ["module", "pipeline.cts"],
    ["commonjs", "pipeline.mts"],
  ] as const)(
    "in a package of type %s, %s has traces that name its lines and hold none of its source",
    async ([type, name], { user }) => {
      user.write("package.json", JSON.stringify({ type }));
      user.write(name, pricing("throw new Error(String(key.length));", 'const key: string = "hunter2";'));
      await user.spillway(["run", name, "--dead-letters", "dead.jsonl"], { input: "{}" });
      const [{ stackTrace }] = jsonLines(user.read("dead.jsonl"));
      expect(stackTrace).toContain(`${user.path(name)}:6:`);
      expect(stackTrace).not.toContain("hunter2");
    },
  );

  test.for([
    ["module", "pipeline.ts", "my (1) rates.cts"],
    ["commonjs", "pipeline.mts", "rates.cts"],
    ["commonjs", "pipeline.mts", "rates.ts"],
    ["commonjs", "pipeline.ts", "rates.ts"],
  ] as const)(
    "in a package of type %s, %s has traces that name %s and hold none of its source",
    async ([type, name, helper], { user }) => {
      user.write("package.json", JSON.stringify({ type }));
      user.write(name, pricing("return rate();", `import { rate } from "./${helper}";`));
      user.write(
        helper,
        'const key = "hunter2"; export function rate() { throw new Error(`${key.length}`); }',
      );
      await user.spillway(["run", name, "--dead-letters", "dead.jsonl"], { input: "{}" });
      const [{ stackTrace }] = jsonLines(user.read("dead.jsonl"));
      expect(stackTrace.replace(/:\d+:\d+/g, "")).toContain(`at rate (${user.path(helper)})`);
      expect(stackTrace).not.toMatch(/hunter2|namespace/);
    },
  );

  test("may be CommonJS", async ({ user }) => {
    user.write(
      "pipeline.cjs",
      'module.exports = require("@spillway/core").CollectionComposer.create().map("Count", (line) => line.length);',
    );
    expect(
      (await user.spillway(["run", "pipeline.cjs", "--dead-letters", "dead.jsonl"], { input: "abc" })).stdout,
    ).toBe("3\n");
  });

  test.for([
    ["pipeline.js", undefined, "there is no such file. Check the path."],
    ["orders.jsonl", ORDERS, "it is not a .js or .ts module"],
    ["pipeline.js", "export default () => 1;", "has a default export that is not a composer"],
    [
      "pipeline.js",
      FIXED.replace("export default", "export const orders ="),
      "has no default export. End it with: export default orders;",
    ],
    ["pipeline.js", 'import "left-out";', /Cannot find package 'left-out'.* Install it/],
    [
      "pipeline.js",
      'throw new Error("No rates\\nat https://me:hunter2@rates.example");',
      /: No rates at https:\/\/me:(?!hunter2)/,
    ],
    ["pipeline.cts", "await 1;", 'Add "type": "module"'],
    ["pipeline.ts", "\nexport default {;", /pipeline\.ts:2:\d+/],
    ["pipeline.js", "\nexport default {;", /pipeline\.js:2/],
    ["pipeline.js", "\n\nnull.rate;", /pipeline\.js:3/],
    ["pipeline.ts", "\n\nnull!.rate;", /pipeline\.ts:3/],
  ] as const)(
    "%s holding %j gets one line, and creates nothing",
    async ([name, source, reason], { user }) => {
      if (source) user.write(name, source);
      expectRefusal(
        await user.spillway(["run", name, "--output", "priced.jsonl", "--dead-letters", "dead.jsonl"]),
        1,
        reason,
      );
      expect(["priced.jsonl", "dead.jsonl"].filter((file) => existsSync(user.path(file)))).toEqual([]);
    },
  );

  test.for([
    ["await new Promise(() => {});", "a promise that nothing can settle"],
    [
      'Promise.reject(new Error("Stray")); await new Promise((go) => setTimeout(go, 60_000));',
      "outside any step: Stray",
    ],
  ])("with the step %s does not look like success", async ([step, reason], { user }) => {
    user.write("pipeline.js", pricing(step!));
    expectRefusal(await user.spillway(RUN, { input: '{"id":1}' }), 1, reason!);
  });

  test("past its failure limit exits with 1, its failures stored", async ({ user }) => {
    user.write("pipeline.js", BROKEN.replace(".create()", ".create().withFailureLimit({ count: 1 })"));
    expectRefusal(await user.spillway(RUN, { input: "{\n{\n" }), 1, /limit/i);
    expect(await (await fileQueue(user)).stored()).toHaveLength(2);
  });
});

describe("the files", () => {
  test("a mistyped input is refused", async ({ user }) => {
    user.write("pipeline.js", FIXED);
    expectRefusal(
      await user.spillway([...RUN, ...FILES]),
      1,
      "Cannot read the input orders.jsonl: there is no such file.",
    );
  });

  test("an output that cannot be written is refused before any step runs", async ({ user }) => {
    user.write("pipeline.js", pricing('console.log("ran");'));
    mkdirSync(user.path("folder"));
    expectRefusal(
      await user.spillway([...RUN, "--output", "folder"], { input: ORDERS }),
      1,
      "it is a directory",
    );
  });

  test("a file of other data is not taken as the queue", async ({ user }) => {
    user.write("pipeline.js", FIXED);
    user.write("dead.jsonl", ORDERS);
    expectRefusal(await user.spillway(RUN, { input: "{" }), 1, "is not a dead-letter queue");
    expect(user.read("dead.jsonl")).toBe(ORDERS);
  });

  test.for([
    ["--input orders.jsonl --output ./orders.jsonl", "input and the output"],
    ["--input orders.jsonl --output hard-link", "input and the output"],
    ["--input orders.jsonl >> orders.jsonl", "input and the output"],
    ["--output orders.jsonl < orders.jsonl", "input and the output"],
    ["--input orders.jsonl --output here/dead.jsonl", "output and the queue"],
    ["--input orders.jsonl --output future-link", "output and the queue"],
    ["--input orders.jsonl --output pipeline.js", "pipeline and the output"],
  ])("%s is one file twice", async ([rest, roles], { user }) => {
    user.write("pipeline.js", FIXED);
    user.write("orders.jsonl", ORDERS);
    linkSync(user.path("orders.jsonl"), user.path("hard-link"));
    symlinkSync(".", user.path("here"));
    symlinkSync("dead.jsonl", user.path("future-link"));
    expectRefusal(await user.shell(RUN, rest!), 2, `The ${roles} are the same file`);
    expect([user.read("orders.jsonl"), user.read("pipeline.js")]).toEqual([ORDERS, FIXED]);
  });

  test("a reader that leaves early ends the run quietly", async ({ user }) => {
    user.write("pipeline.js", FIXED);
    user.write("orders.jsonl", '{"id":1}\n'.repeat(100_000));
    expect(await user.shell([...RUN, "--input", "orders.jsonl"], "| head -n 1")).toEqual({
      code: 0,
      stdout: '{"id":1}\n',
      stderr: "",
    });
  });
});

describeWithRedis("a Redis that goes away", () => {
  const scratch = useRedis();

  test("ends the run with 1, and one plain line", async ({ user }) => {
    const { args } = await scratch.makeQueue(user);
    user.write("pipeline.js", FIXED);
    const run = user.start(["run", "pipeline.js", "--dead-letters", ...args]);
    run.child.stdin!.write('{"id":1}\n');
    await run.printed('{"id":1}');
    scratch.redis.disconnect();
    await scratch.server.kill();
    run.child.stdin!.end("{\n");
    const { code, stderr } = await run.ended;
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /^spillway: .*Lost the connection to .* Check that Redis is running.* done up to line 1\..*\n$/,
    );
  });
});

describe("an interrupt", () => {
  test.for([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ] as const)("%s finishes what was read, and reads no more", async ([signal, exitCode], { user }) => {
    user.write("pipeline.js", HELD_UNTIL_INTERRUPTED);
    const run = user.start(RUN);
    run.child.stdin!.write('{"id":1}\n{\n{"id":3}\n');
    await run.printed("held");
    run.child.kill(signal);
    const { code, stdout, stderr } = await run.ended;
    expect([code, jsonLines(stdout)]).toEqual([exitCode, [{ id: 1 }, { id: 3 }]]);
    expect(stderr).toContain("Stopped after 3 lines: 2 outputs, 0 filtered, 1 failure.");
    expect(await (await fileQueue(user)).stored()).toHaveLength(1);
  });

  test("finishes each whole line taken from a pipe, and not the half after them", async ({ user }) => {
    user.write("pipeline.js", HELD_UNTIL_INTERRUPTED);
    const run = user.start(RUN);
    run.child.stdin!.write(`${"{}\n".repeat(5000)}{"id":`);
    await run.printed("held");
    run.child.kill("SIGINT");
    expect((await run.ended).stderr).toContain(
      "Stopped after 5,000 lines: 5,000 outputs, 0 filtered, 0 failures.",
    );
  });

  test("ends a run that waits on a named pipe", async ({ user }) => {
    user.write("pipeline.js", FIXED);
    execFileSync("mkfifo", [user.path("orders")]);
    const run = user.start([...RUN, "--input", "orders"]);
    const producer = createWriteStream(user.path("orders"));
    producer.write('{"id":1}\n');
    await run.printed('{"id":1}');
    run.child.kill("SIGTERM");
    expect((await run.ended).code).toBe(143);
    producer.destroy();
  });

  test("into a pipe, leaves most of a file unread, and says where to go on", async ({ user }) => {
    user.write("pipeline.js", HELD_UNTIL_INTERRUPTED);
    user.write("orders.jsonl", manyOrders(1000).replaceAll("\n", "\n\n"));
    const run = user.start([...RUN, "--input", "orders.jsonl"]);
    await run.printed("held");
    run.child.kill("SIGINT");
    const first = await run.ended;
    const next = Number(/The input is done up to line (\d+)\./.exec(first.stderr)?.[1]);
    expect(next).toBeLessThan(100);
    user.write("pipeline.js", FIXED);
    const rest = await user.spillway(RUN, {
      input: user.read("orders.jsonl").split("\n").slice(next).join("\n"),
    });
    expect(first.stdout + rest.stdout).toBe(manyOrders(1000));
  });

  test("into a file, is followed by the same command", async ({ user }) => {
    user.write("pipeline.js", HELD_UNTIL_INTERRUPTED);
    user.write("orders.jsonl", manyOrders(1000));
    const run = user.start([...RUN, ...FILES]);
    await run.printed("held");
    run.child.kill("SIGINT");
    expect((await run.ended).stderr).toMatch(
      /Stopped after \d\d? lines?: .*\nRun the same command again to go on/,
    );
    user.write("pipeline.js", FIXED);
    expect((await user.spillway([...RUN, ...FILES])).stderr).toMatch(
      /^9\d\d lines: .* Earlier runs did \d+\.\n$/,
    );
    expect(user.read("priced.jsonl")).toBe(manyOrders(1000));
  });

  test("a second time ends a step that hangs", async ({ user }) => {
    user.write(
      "pipeline.js",
      pricing('console.log("held"); await new Promise(() => setInterval(() => {}, 1000));'),
    );
    const run = user.start(RUN);
    run.child.stdin!.write('{"id":1}\n');
    await run.printed("held");
    const pressing = setInterval(() => run.child.kill("SIGINT"), 100);
    expect((await run.ended.finally(() => clearInterval(pressing))).code).toBe(130);
  });
});

describe.skipIf(!hasTerminal)("on a terminal", () => {
  test("long work shows progress, which it then erases", async ({ user }) => {
    user.write("pipeline.js", HELD_UNTIL_INTERRUPTED);
    user.write("orders.jsonl", '{"id":1}\n');
    const run = user.onTerminal([...RUN, ...FILES]);
    await run.printed(/Running: .*\d lines?: /);
    run.child.stdin!.write("\x03");
    const lines = screenLines((await run.ended).stdout);
    expect(lines).toContain("Stopped after 1 line: 1 output, 0 filtered, 0 failures.");
    expect(lines.join()).not.toContain("Running");
  });

  test("a forgotten --input does not wait for typing", async ({ user }) => {
    user.write("pipeline.js", FIXED);
    expect(await user.onTerminal(RUN).ended).toMatchObject({
      code: 2,
      stdout: expect.stringContaining("Give --input FILE"),
    });
  });
});
