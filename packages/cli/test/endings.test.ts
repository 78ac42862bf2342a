import { existsSync } from "node:fs";
import { expect } from "vitest";
import { FIXED, jobModule, manyOrders, pricing } from "./pipelines.ts";
import { expectRefusal, test } from "./queues.ts";

const RUN = ["run", "pipeline.js", "--dead-letters", "dead.jsonl"];
const FILES = ["--input", "orders.jsonl", "--output", "priced.jsonl"];
const HANG = "await new Promise(() => setInterval(() => {}, 1000));";
const atOrder50 = (act: string) => pricing(`if (order.id === 50) { ${act} } await 0; return order;`);

const accidents = [
  ["process.exit(0);", "process.exit(0) was called before the command had finished"],
  [`Promise.reject(new Error("Stray")); ${HANG}`, "outside any step: Stray"],
  [`setTimeout(() => { throw new Error("Late"); }); ${HANG}`, "outside any step: Late"],
  ["await new Promise(() => {});", "a promise that nothing can settle"],
] as const;

test.for(accidents)(
  "a step with %s exits with 1, and the same command goes on",
  async ([act, reason], { user }) => {
    user.write("pipeline.js", atOrder50(act));
    user.write("orders.jsonl", manyOrders(100));
    const ended = await user.spillway([...RUN, ...FILES]);
    expectRefusal(ended, 1, reason);
    expect(ended.stderr).toMatch(
      /(So far, \d+ lines?: .*|finished no record\.) Run the same command again to go on\.\n$/,
    );
    user.write("pipeline.js", FIXED);
    await user.spillway([...RUN, ...FILES]);
    expect(user.read("priced.jsonl")).toBe(manyOrders(100));
  },
);

test.for(accidents.slice(1))(
  "from a pipe, a step with %s says which line is next",
  async ([act], { user }) => {
    user.write("pipeline.js", atOrder50(act));
    const { code, stdout, stderr } = await user.spillway(RUN, {
      input: manyOrders(100).replaceAll("\n", "\n\n"),
    });
    expect([code, stdout]).toEqual([1, manyOrders(50)]);
    expect(stderr).toContain("The input is done up to line 99. This run cannot resume");
  },
);

test("an unordered run from a pipe names no line, since one before it is not done", async ({ user }) => {
  const step = `if (order.id === 1) { setTimeout(() => { throw new Error("Late"); }, 100); ${HANG} } return order;`;
  user.write(
    "pipeline.js",
    pricing(step).replace(".create()", ".create().withConcurrency(4, { ordered: false })"),
  );
  const { stderr } = await user.spillway(RUN, { input: manyOrders(20) });
  expect(stderr).toMatch(/So far, 19 lines: .* the next one repeats those records\.\n$/);
});

test.for(["process.exit(0)", "process.exitCode = 0; go()"])(
  "a module's SIGTERM hook with %s does not look like success",
  async (hook, { user }) => {
    const preamble = `setInterval(() => {}, 1000);
const ended = new Promise((go) => process.on("SIGTERM", () => { ${hook}; }));`;
    user.write("pipeline.js", pricing('console.log("held"); await ended; return order;', preamble));
    user.write("orders.jsonl", manyOrders(1000));
    const run = user.start([...RUN, ...FILES]);
    await run.printed("held");
    run.child.kill("SIGTERM");
    expect(await run.ended).toMatchObject({
      code: 143,
      stderr: expect.stringContaining("Run the same command again"),
    });
  },
);

test("nor does a module that exits as it loads", async ({ user }) => {
  user.write("job.js", "process.exit();");
  expectRefusal(await user.spillway(["summary", "job.js"]), 1, "before the command had finished");
});

test("nor a replay whose step exits", async ({ user }) => {
  user.write("pipeline.js", pricing("throw new Error();"));
  user.write("job.js", jobModule());
  user.write("orders.jsonl", manyOrders(2));
  await user.spillway(["run", "job.js"]);
  user.write("pipeline.js", pricing("process.exit(0);"));
  expectRefusal(await user.spillway(["replay", "job.js"]), 1, /had finished.* Run the same command again/);
});

test.skipIf(!existsSync("/dev/full"))("a full disk says how far the run got", async ({ user }) => {
  user.write("pipeline.js", FIXED);
  const ended = await user.spillway([...RUN, "--output", "/dev/full"], { input: manyOrders(3) });
  expectRefusal(ended, 1, /(space|full).* This run had finished no record\./);
});

test("a queue that breaks does not point at an error's fields", async ({ user }) => {
  user.write("pipeline.js", pricing("throw new Error();"));
  user.write(
    "job.js",
    jobModule('failures: { name: "audit", async write() { throw new Error("No space left"); } },'),
  );
  user.write("orders.jsonl", manyOrders(2));
  const ended = await user.spillway(["run", "job.js"]);
  expectRefusal(ended, 1, /No space left.* Run the same command again/);
  expect(ended.stderr).not.toContain("this error's");
});
