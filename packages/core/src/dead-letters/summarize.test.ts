import { expect, test } from "vitest";
import { failureWith } from "../testing/sample-failures.ts";
import { memoryDeadLetters } from "./memory-dead-letters.ts";
import { summarize } from "./summarize.ts";

const day = (number: number) => new Date(Date.UTC(2020, 0, number));
const on = (number: number, fingerprint: string, fields = {}) =>
  failureWith({ id: `${number}`, timestamp: day(number).toISOString(), fingerprint, ...fields });
const bytes = { inputElementBytes: "YQ==", inputElementCoder: "utf8" };

test("groups by fingerprint, largest first, whatever the order of their times", async () => {
  const failures = [on(1, "rare"), on(3, "common", bytes), on(4, "common"), on(2, "common", bytes)];
  for (const given of [failures, memoryDeadLetters(failures).read()]) {
    expect(await summarize(given)).toEqual([
      {
        fingerprint: "common",
        count: 3,
        replayable: 2,
        first: day(2),
        last: day(4),
        messages: ["broken"],
        example: failures[1],
      },
      {
        fingerprint: "rare",
        count: 1,
        replayable: 0,
        first: day(1),
        last: day(1),
        messages: ["broken"],
        example: failures[0],
      },
    ]);
  }
});

test("does not count an unreadable record as replayable, though it has bytes", async () => {
  const [group] = await summarize([on(1, "f", { ...bytes, pipelineStep: "(source)" })]);
  expect(group).toMatchObject({ count: 1, replayable: 0 });
});

test("gives no groups for no failures", async () => {
  expect(await summarize([])).toEqual([]);
});
