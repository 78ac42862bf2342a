import { existsSync, mkdirSync } from "node:fs";
import { CollectionComposer } from "@spillway/core";
import { consume, type StreamEntry } from "@spillway/redis";
import { expect } from "vitest";
import { describeWithRedis } from "../../redis/test/redis-server.ts";
import { FIXED, HELD_UNTIL_INTERRUPTED } from "./pipelines.ts";
import { expectRefusal, failure, fileQueue, onEachQueue, test, useRedis, withBytes } from "./queues.ts";
import { jsonLines } from "./workspace.ts";

const THROUGH = ["--pipeline", "pipeline.js", "--output", "priced.jsonl"];
const atParse = (number: number, line = `{"id":${number}}`) =>
  failure(number, { pipelineStep: "Parse", ...withBytes(line) });
const failures = [atParse(1), atParse(2, "{"), failure(3), atParse(4)];

onEachQueue("replay", (makeQueue) => {
  test("stores what is fixed, keeps the rest, and says why", async ({ user }) => {
    const queue = await makeQueue(user, failures);
    user.write("pipeline.js", FIXED);
    const { code, stdout, stderr } = await user.spillway(["replay", ...queue.args, ...THROUGH]);
    expect([code, stdout]).toEqual([0, ""]);
    expect(stderr).toMatch(
      /^2 fixed, 1 failed again, 1 skipped\.\n {2}1 skipped: .*no bytes.*\n {2}1 failed again at Parse .*SyntaxError.*\nThat made 2 outputs, and filtered out 0\.\n$/,
    );
    expect(jsonLines(user.read("priced.jsonl"))).toEqual([{ id: 1 }, { id: 4 }]);
    expect((await queue.stored()).map(({ context, attempts }) => [context.line, attempts])).toEqual([
      [3, 1],
      [2, 2],
    ]);
  });

  test("takes only what the filters select", async ({ user }) => {
    const queue = await makeQueue(user, failures);
    user.write("pipeline.js", FIXED);
    const { stdout } = await user.spillway([
      "replay",
      ...queue.args,
      ...THROUGH,
      "--context",
      "line=4",
      "--json",
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ fixed: 1, failedAgain: 0, skipped: 0, skips: [] });
    expect(await queue.stored()).toHaveLength(3);
  });

  test("a dry run counts, and changes nothing", async ({ user }) => {
    const queue = await makeQueue(user, failures);
    user.write("pipeline.js", FIXED);
    expect((await user.spillway(["replay", ...queue.args, ...THROUGH, "--dry-run"])).stderr).toMatch(
      /^Dry run: 3 would run, 1 skipped\.\n.*\nThese steps would run again: Parse \(3\), Paid \(3\), Price \(3\)\.\n$/,
    );
    const fromOrigin = await user.spillway([
      "replay",
      ...queue.args,
      "--pipeline",
      "pipeline.js",
      "--dry-run",
      "--from",
      "origin",
      "--json",
    ]);
    expect(JSON.parse(fromOrigin.stdout)).toMatchObject({ replayable: 0, skipped: 4 });
    expect([await queue.stored(), existsSync(user.path("priced.jsonl"))]).toEqual([failures, false]);
  });

  test("--rate holds failures back, and Ctrl-C leaves those in the queue", async ({ user }) => {
    const queue = await makeQueue(user, [atParse(1), atParse(2), atParse(3)]);
    user.write("pipeline.js", HELD_UNTIL_INTERRUPTED);
    const replay = user.start(["replay", ...queue.args, ...THROUGH, "--rate", "1/h"]);
    await replay.printed("held");
    replay.child.kill("SIGINT");
    expect(await replay.ended).toMatchObject({
      code: 130,
      stderr: expect.stringContaining("1 fixed, 0 failed again, 0 skipped. The rest are still in the queue."),
    });
    expect(user.read("priced.jsonl")).toBe('{"id":1}\n');
    expect((await queue.stored()).map(({ context }) => context.line)).toEqual([2, 3]);
  });

  test("an output that cannot be written loses nothing", async ({ user }) => {
    const queue = await makeQueue(user, [atParse(1)]);
    user.write("pipeline.js", FIXED);
    mkdirSync(user.path("priced.jsonl"));
    expectRefusal(await user.spillway(["replay", ...queue.args, ...THROUGH]), 1, "it is a directory");
    expect(await queue.stored()).toEqual([atParse(1)]);
  });
});

test.for([
  [[], "has no consumers to requeue to"],
  [["--pipeline", "pipeline.js"], "Give --output FILE"],
  [["--pipeline", "pipeline.js", "--output", "-"], "Give --output FILE"],
  [["--pipeline", "pipeline.js", "--output", "/dev/stdout"], "Give --output FILE"],
  [["--output", "priced.jsonl"], "Add --pipeline"],
  [["--pipeline", "pipeline.js", "--output", "dead.jsonl"], "are the same file"],
  [[...THROUGH, "--from", "start"], "Give origin or step"],
] as const)("replay of a file with %j is wrong usage", async ([args, reason], { user }) => {
  const queue = await fileQueue(user, failures);
  user.write("pipeline.js", FIXED);
  expectRefusal(await user.spillway(["replay", ...queue.args, ...args]), 2, reason);
  expect(await queue.stored()).toEqual(failures);
});

test("a replay's outputs may be thrown away", async ({ user }) => {
  await fileQueue(user, [failure(1, { pipelineStep: "Parse", ...withBytes('{"id":1}') })]);
  user.write("pipeline.js", FIXED);
  const ended = await user.spillway([
    "replay",
    "dead.jsonl",
    "--pipeline",
    "pipeline.js",
    "--output",
    "/dev/null",
  ]);
  expect(ended).toMatchObject({ code: 0, stderr: expect.stringMatching(/^1 fixed, 0 failed again/) });
});

describeWithRedis("a consumer group's dead letters", () => {
  const scratch = useRedis();
  const parsing = CollectionComposer.create<StreamEntry>();

  async function failThree(user: Parameters<typeof scratch.makeQueue>[0]) {
    const queue = await scratch.makeQueue(user);
    const { stream, group } = queue;
    for (const id of ["1", "2", "3"]) await scratch.redis.xadd(stream, "*", "id", id);
    const drain = (read: (entry: StreamEntry) => unknown) =>
      consume({
        redis: scratch.redis,
        stream,
        group,
        composer: parsing.map("Read", read),
        stopWhenDrained: true,
      });
    await drain(() => JSON.parse("{"));
    async function handled() {
      const ids: unknown[] = [];
      await drain(({ fields }) => ids.push(fields.id));
      return ids;
    }
    return { ...queue, handled };
  }

  test("are requeued to its consumers", async ({ user }) => {
    const queue = await failThree(user);
    expect((await user.spillway(["replay", ...queue.args, "--dry-run"])).stderr).toBe(
      "Dry run: 3 would run, 0 skipped.\n",
    );
    expect(await user.spillway(["replay", ...queue.args, "--limit", "2"])).toEqual({
      code: 0,
      stdout: "",
      stderr: "No consumer is running. What is requeued waits in Redis for one.\n2 requeued, 0 skipped.\n",
    });
    expect(await queue.handled()).toEqual(["1", "2"]);
    expect(await queue.stored()).toHaveLength(1);
  });

  test("are requeued one at a time by the ids that list shows", async ({ user }) => {
    const queue = await failThree(user);
    const id = (await user.spillway(["list", ...queue.args])).stdout.split("\n")[2]!.split(" ")[0]!;
    expect(
      JSON.parse((await user.spillway(["replay", ...queue.args, id, "--rate", "5", "--json"])).stdout),
    ).toEqual({ requeued: 1, skipped: 0, skips: [] });
    expect(await queue.handled()).toEqual(["2"]);
  });

  test("replay here, through the consumers' pipeline", async ({ user }) => {
    const queue = await failThree(user);
    user.write(
      "pipeline.js",
      'import { CollectionComposer } from "@spillway/core";\nexport default CollectionComposer.create().map("Read", (entry) => entry.fields.id);',
    );
    await user.spillway(["replay", ...queue.args, ...THROUGH]);
    expect([jsonLines(user.read("priced.jsonl")), await queue.stored()]).toEqual([["1", "2", "3"], []]);
  });
});
