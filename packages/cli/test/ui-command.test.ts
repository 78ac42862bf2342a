import { expect } from "vitest";
import { FIXED, pricing } from "./pipelines.ts";
import { expectRefusal, failure, fileQueue, onEachQueue, test, withBytes } from "./queues.ts";
import type { Running } from "./workspace.ts";

const THROUGH = ["--pipeline", "pipeline.js", "--output", "priced.jsonl"];
const failures = [failure(1, { pipelineStep: "Parse", ...withBytes('{"id":1}') }), failure(2)];

/** Calls the server as its page does. */
async function pageOf(ui: Running) {
  await ui.printed(/token=\w+\n/);
  const { origin, search } = new URL(ui.stdout);
  async function call(path: string, body?: unknown) {
    const post =
      body === undefined ? {} : { method: "POST", headers: { origin }, body: JSON.stringify(body) };
    return JSON.parse(await (await fetch(`${origin}/api/${path}${search}`, post)).text());
  }
  return {
    async replayAll() {
      await expect.poll(async () => (await call("status")).revision, { timeout: 30_000 }).toBeGreaterThan(0);
      await call(`confirm/${(await call("propose/replay", "all")).id}`, {});
      await expect
        .poll(async () => (await call("status")).operation.state, { timeout: 30_000 })
        .not.toBe("running");
      return (await call("status")).operation;
    },
  };
}

onEachQueue("ui", (makeQueue) => {
  test("prints its link, replays what its filters select, and ends well on Ctrl-C", async ({ user }) => {
    const queue = await makeQueue(user, failures);
    user.write("pipeline.js", FIXED);
    const ui = user.start(["ui", ...queue.args, ...THROUGH, "--step", "Parse"]);
    expect(await (await pageOf(ui)).replayAll()).toMatchObject({ total: 1, counts: { fixed: 1 } });
    ui.child.kill("SIGINT");
    expect(await ui.ended).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w+\n$/),
    });
    expect([user.read("priced.jsonl"), await queue.stored()]).toEqual(['{"id":1}\n', [failures[1]]]);
  });
});

test.for([
  ["module", "price.ts", "export default"],
  ["module", "price.cjs", "module.exports ="],
  ["module", "price.json", ""],
  ["commonjs", "price.ts", "export default"],
  ["commonjs", "price.js", "module.exports ="],
  ["commonjs", "price.json", ""],
] as const)(
  "in a package of type %s, a fix made to %s while the page is open is what replays",
  async ([type, helper, exporting], { user }) => {
    await fileQueue(user, failures.slice(0, 1));
    user.write("package.json", JSON.stringify({ type }));
    user.write("pipeline.ts", pricing("return price;", `import price from "./${helper}";`));
    user.write(helper, `${exporting} 41`);
    const page = await pageOf(
      user.start(["ui", "dead.jsonl", "--pipeline", "pipeline.ts", "--output", "priced.jsonl"]),
    );
    user.write(helper, `${exporting} 42`);
    expect(await page.replayAll()).toMatchObject({ counts: { fixed: 1 } });
    expect(user.read("priced.jsonl")).toBe("42\n");
  },
);

test("a mistyped pipeline, or a port in use, is refused at the start", async ({ user }) => {
  await fileQueue(user, failures);
  expectRefusal(
    await user.spillway(["ui", "dead.jsonl", ...THROUGH]),
    1,
    "Cannot load the pipeline pipeline.js",
  );
  const first = user.start(["ui", "dead.jsonl", "--json"]);
  await first.printed("}\n");
  const { port } = new URL(JSON.parse(first.stdout).url);
  expectRefusal(await user.spillway(["ui", "dead.jsonl", "--port", port]), 1, "it is in use");
});
