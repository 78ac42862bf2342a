import { rewriteScript } from "./scripts/rewrite.ts";
import type { DeadLetterStore } from "./store.ts";

/** Wipes what deleted entries have left in a stream. `copy` is the key that it is written anew in. */
export async function erase(store: DeadLetterStore, stream: string, copy: string): Promise<void> {
  const step = () => store.run("erase", rewriteScript, [], { keys: [stream, copy] });
  let [state, resumed] = await step();
  while (state === "more") [state] = await step();
  if (resumed) await erase(store, stream, copy);
}
