import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Suite } from "./harness/suite.ts";

/** A suite's `setUp` that gives its contestants an empty folder, as `shared.folder`. */
export const scratchFolder: NonNullable<Suite["setUp"]> = async () => {
  const folder = await mkdtemp(join(tmpdir(), "spillway-bench-"));
  return { shared: { folder }, tearDown: () => rm(folder, { recursive: true, force: true }) };
};
