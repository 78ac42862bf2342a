import { once } from "node:events";
import { answersOf } from "@spillway/core";
import { loadPipeline } from "../modules/load-module.ts";
import { openOutput } from "../target/output.ts";
import type { QueueFlags, PipelineFlags } from "../arguments/options.ts";
import { stopOnInterrupt } from "../terminal/interrupt.ts";
import { printJson } from "../terminal/json.ts";
import { note, print } from "../terminal/streams.ts";
import { startUi } from "../ui/start-ui.ts";
import { withSelection } from "./with-selection.ts";

export function ui(
  location: string,
  ids: string[],
  flags: QueueFlags & PipelineFlags & { port?: number },
): Promise<void> {
  const { port } = flags;
  const { pipeline: path, output, outputFormat } = flags;
  const pipeline =
    path && output
      ? { load: () => loadPipeline(path), openOutput: () => openOutput(output, outputFormat) }
      : undefined;
  return withSelection(location, ids, flags, async ({ opened, query }) => {
    const { name, requeue, close } = opened;
    const stamp = (): Promise<string> => answersOf(opened.queue).revision();
    const queue = { name, deadLetters: opened.queue, ...(requeue && { requeue }), stamp, close };
    const stopped = once(stopOnInterrupt("Closing the page.", { service: true }), "abort");
    const page = await startUi({ queue, query, pipeline, port });
    try {
      note(`Open this link to see ${queue.name}. Ctrl-C stops the page.`);
      await (flags.json ? printJson({ url: page.url }) : print(`${page.url}\n`));
      await stopped;
    } finally {
      await page.close();
    }
  });
}
