import { writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { fileDeadLetters } from "../src/index.ts";
import { contents, failure, lineOf, scratchPath } from "./helpers.ts";

vi.mock("libsql", () => {
  throw new Error("Cannot find addon");
});

test("without the locking addon, a queue is read but never written", async () => {
  const path = scratchPath();
  writeFileSync(path, lineOf("a").trimEnd());
  await expect(fileDeadLetters(path).write([failure("b")])).rejects.toThrow(
    /locks are not available.*libsql/,
  );
  expect(await contents(path)).toEqual({ ids: ["a"], damaged: [] });
});
