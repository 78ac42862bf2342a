import type { OpenTarget } from "../target/target.ts";
import type { Saving } from "./api.ts";
import { toRow } from "./present-failure.ts";
import { toProblem } from "./problem.ts";

/** Stores an edit, unless that means waiting: the page asks again, so it can say for whom, and give up. */
export async function saveEdit(
  { job, name }: OpenTarget,
  { id, text, revision }: { id: string; text: string; revision: number },
): Promise<Saving> {
  const impatience = new AbortController();
  let holder: string | undefined;
  const onWait = (who: string): void => {
    holder = who;
    impatience.abort();
  };
  try {
    const edited = await job.edit(id, text, { revision, signal: impatience.signal, onWait });
    return { state: "saved", row: toRow(edited) };
  } catch (error) {
    if (holder !== undefined) return { state: "waiting", holder };
    const theirs = await job.draft(id).catch(() => undefined);
    if (theirs && theirs.revision !== revision) return { state: "overtaken", theirs };
    return { state: "refused", message: toProblem(error, name).message };
  }
}
