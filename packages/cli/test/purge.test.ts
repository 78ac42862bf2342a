import { describe, expect } from "vitest";
import { expectRefusal, failure, fileQueue, onEachQueue, type TestQueue, test } from "./queues.ts";
import { hasTerminal } from "./workspace.ts";

const failures = [failure(1), failure(2, { pipelineStep: "Parse" }), failure(3)];
const linesIn = async (queue: TestQueue) => (await queue.stored()).map(({ context }) => context.line);

onEachQueue("purge", (makeQueue) => {
  test("deletes what matches, and only that", async ({ user }) => {
    const queue = await makeQueue(user, failures);
    expect(await user.spillway(["purge", ...queue.args, "--step", "Price", "--yes", "--json"])).toEqual({
      code: 0,
      stdout: '{"purged":2}\n',
      stderr: "",
    });
    expect(await linesIn(queue)).toEqual([2]);
  });

  test("leaves an empty queue, which is no mistake", async ({ user }) => {
    const queue = await makeQueue(
      user,
      Array.from({ length: 5001 }, (_, number) => failure(number)),
    );
    expect((await user.spillway(["purge", ...queue.args, "-y"])).stderr).toMatch(
      /^Deleted 5,001 failures from /,
    );
    expect(await user.spillway(["summary", ...queue.args])).toMatchObject({
      code: 0,
      stdout: "",
      stderr: expect.stringMatching(/^There are no failures in /),
    });
  });

  test("without a terminal, says how many and wants --yes", async ({ user }) => {
    const queue = await makeQueue(user, failures);
    expectRefusal(
      await user.spillway(["purge", ...queue.args], { input: "y\n" }),
      2,
      /would delete 3 failures .* Add --yes\./,
    );
    expect(await linesIn(queue)).toEqual([1, 2, 3]);
  });

  test("waits for a replay that holds the queue, and says so", async ({ user }) => {
    const queue = await makeQueue(user, failures);
    const unlock = await queue.deadLetters.lock!();
    const purge = user.start(["purge", ...queue.args, "c4ca", "--yes"]);
    await purge.printed("Waiting for another replay or purge");
    expect(await linesIn(queue)).toEqual([1, 2, 3]);
    await unlock();
    expect((await purge.ended).code).toBe(0);
    expect(await linesIn(queue)).toEqual([2, 3]);
  });

  test.skipIf(!hasTerminal)(
    "asks on a terminal, and spares what arrived after the question",
    async ({ user }) => {
      const queue = await makeQueue(user, failures);
      const purge = user.onTerminal(["purge", ...queue.args]);
      await purge.printed(/2 at Price .*RangeError: No price/);
      await purge.printed(/Delete 3 failures from .* for good\? \[y\/N\] /);
      await queue.deadLetters.write([failure(4)]);
      purge.child.stdin!.write("y\n");
      expect((await purge.ended).code).toBe(0);
      expect(await linesIn(queue)).toEqual([4]);
    },
  );
});

describe.skipIf(!hasTerminal)("the question", () => {
  test.for([
    { answer: "Enter", keys: "\n", code: 1 },
    { answer: "Ctrl-D", keys: "\x04", code: 1 },
    { answer: "Ctrl-C", keys: "\x03", code: 130 },
  ])("takes $answer for no", async ({ keys, code }, { user }) => {
    const queue = await fileQueue(user, failures);
    const purge = user.onTerminal(["purge", ...queue.args]);
    await purge.printed("[y/N]");
    purge.child.stdin!.write(keys);
    expect(await purge.ended).toMatchObject({
      code,
      stdout: expect.stringContaining("Nothing was deleted."),
    });
    expect(await linesIn(queue)).toEqual([1, 2, 3]);
  });
});

test.for([
  [["--text", ""]],
  [[""]],
  [["--step", "Parse", "--step", "Price"]],
  [["--limit", "1e9"]],
  [["--until", "30"]],
])("%j is wrong usage, and deletes nothing", async ([filter], { user }) => {
  const queue = await fileQueue(user, failures);
  expectRefusal(await user.spillway(["purge", ...queue.args, "--yes", ...filter!]), 2, /empty|once|Give/);
  expect(await linesIn(queue)).toEqual([1, 2, 3]);
});
