import { CollectionComposer } from "@spillway/core";
import * as ownCore from "@spillway/core/internal";
import { importFrom } from "./import-module.ts";
import type { Pipeline } from "./load-module.ts";

export type Core = typeof ownCore;

/** The copy of core that made a pipeline, and so can run it. It is not the command's where that is installed apart. */
export async function coreOf(pipeline: Pipeline, path: string): Promise<Core> {
  if (pipeline instanceof (CollectionComposer as unknown as new () => object)) return ownCore;
  const core = await importFrom(path, "@spillway/core/internal");
  if ("createJob" in core) return core as Core;
  throw new Error(
    `${path} uses an older @spillway/core than this command. Install the same version of both.`,
  );
}
