import { CollectionComposer } from "@spillway/core";
import { replayFixture } from "@spillway/file";
import { expect } from "vitest";
import { BROKEN, jobModule, ORDERS } from "./pipelines.ts";
import { test } from "./queues.ts";

const parsing = CollectionComposer.create<string>().map("Parse", (line) => JSON.parse(line));

test("an exported failure is a regression test, and its file stays as it is", async ({ user }) => {
  user.write("pipeline.js", BROKEN);
  user.write("job.js", jobModule());
  user.write("orders.jsonl", ORDERS);
  await user.spillway(["run", "job.js"]);
  await user.shell(["export", "job.js", "--bytes"], "> fixture.jsonl");
  const before = user.read("fixture.jsonl");

  for (let time = 0; time < 2; time++) {
    expect(
      await replayFixture(
        parsing.map("Price", ({ id }) => id),
        user.path("fixture.jsonl"),
      ),
    ).toMatchObject({
      outputs: [2, 5],
      failures: [{ pipelineStep: "Parse", context: { line: 4 } }],
    });
  }
  expect(user.read("fixture.jsonl")).toBe(before);

  await user.shell(["export", "job.js"], "> no-bytes.jsonl");
  user.write("empty.jsonl", "");
  await expect(replayFixture(parsing, user.path("no-bytes.jsonl"))).rejects.toThrow("--bytes");
  await expect(replayFixture(parsing, user.path("empty.jsonl"))).rejects.toThrow("holds no failure");
  await expect(replayFixture(parsing, user.path("orders.jsonl"))).rejects.toThrow("Line 1 of ");
  await expect(replayFixture(parsing, user.path("missing.jsonl"))).rejects.toThrow("missing.jsonl");
  await expect(
    replayFixture(
      CollectionComposer.create({ name: "other" }).map("Other", String),
      user.path("fixture.jsonl"),
      { from: "step" },
    ),
  ).rejects.toThrow("cannot run");
});
