import { once } from "node:events";
import type { PipelineFlags, QueueFlags } from "../arguments/options.ts";
import { stopOnInterrupt } from "../terminal/interrupt.ts";
import { printJson } from "../terminal/json.ts";
import { note, print } from "../terminal/streams.ts";
import { number } from "../terminal/words.ts";
import type { Operation } from "../ui/api.ts";
import { outcomesOf, STATES, VERBS } from "../ui/operation-words.ts";
import { startUi } from "../ui/start-ui.ts";
import { withSelection } from "./with-selection.ts";

export function ui(
  location: string,
  ids: string[],
  flags: QueueFlags & PipelineFlags & { port?: number },
): Promise<void> {
  return withSelection(location, ids, flags, async ({ target, opened, query }) => {
    const stopped = once(stopOnInterrupt("Closing the page.", { service: true }), "abort");
    const page = await startUi({ target, opened, query, port: flags.port, onEnded: tellResult });
    try {
      note(`Open this link to see ${opened.name}. Ctrl-C stops the page.`);
      await (flags.json ? printJson({ url: page.url }) : print(`${page.url}\n`));
      await stopped;
    } finally {
      await page.close();
    }
  });
}

/** The tab that began an operation may be closed by the time that it ends. */
function tellResult(operation: Operation): void {
  const { action, state, problem, newCauses } = operation;
  const outcomes = outcomesOf(operation).map(({ count, label }) => `${number(count)} ${label}`);
  note(`${VERBS[action]} ${STATES[state]}: ${outcomes.join(", ") || "nothing to do"}.`);
  for (const { count, step, type, message } of newCauses?.causes ?? []) {
    note(`  ${number(count)} at ${step}: ${type}: ${message}`);
  }
  if (problem) note(`  ${problem.message}`);
}
