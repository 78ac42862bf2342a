import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { maskValue } from "../edit/mask-value.ts";
import type { Plan } from "../engine/plan.ts";
import type { Failure } from "../failure/failure.ts";
import { ELEMENT_LIMIT } from "../failure/limits.ts";
import { print } from "../failure/print.ts";
import type { Secrets } from "../masking/secrets.ts";
import type { Results } from "../session/results.ts";
import { replaySession } from "./replay.ts";
import { type Rerun, type RerunOptions, Reruns } from "./reruns.ts";

const DEFAULT_COUNT = 20;

/** What a replay would make of one failure. */
export interface Preview {
  readonly id: string;
  /** Each with its credentials masked. */
  readonly outputs: readonly unknown[];
  /** How many of its elements a step dropped. */
  readonly filtered: number;
  /** They hold no bytes. */
  readonly failures: readonly Failure[];
  /** Why it cannot run, if so. */
  readonly skipped?: string;
}

/** Runs failures through the real steps, and stores and removes nothing. */
export async function preview(
  plan: Plan,
  queue: DeadLetterQueue,
  source: () => unknown,
  options: RerunOptions & { readonly job?: string },
): Promise<Preview[]> {
  const { query, signal, job } = options;
  const previews: Preview[] = [];
  const reruns = new Reruns(plan, queue, source, {
    ...options,
    matchesOnly: true,
    query: { ...query, limit: query?.limit ?? Math.max(query?.ids?.length ?? 0, DEFAULT_COUNT) },
    onSkip: ({ id }, skipped) => previews.push({ id, outputs: [], filtered: 0, failures: [], skipped }),
  });
  const { masker } = plan.captures[0]!;
  // Found before any step runs, since a step may move a credential to a field with another name.
  const secrets = new Map<string, Secrets>();
  async function* batches(request?: { readonly signal?: AbortSignal }): AsyncGenerator<Rerun[], void> {
    for await (const batch of reruns.batches(request)) {
      for (const record of batch) {
        const found: Secrets = new Map();
        print(masker, ["value" in record && record.value, record.resume?.origin.value], found, ELEMENT_LIMIT);
        secrets.set(record.replaces.id, found);
      }
      yield batch;
    }
  }
  const store = (results: Results<unknown, Rerun>): void => {
    for (const { record, items, filtered } of results.byRecord()) {
      previews.push({
        id: record.replaces.id,
        outputs: items
          .filter(({ failure }) => !failure)
          .map(({ value }) => maskValue(masker, value, secrets.get(record.replaces.id))),
        filtered,
        failures: items.flatMap(({ failure }) => failure?.withoutEncodedElements() ?? []),
      });
    }
  };
  const session = replaySession({ ...plan, ordered: true }, { job, warn() {}, keyStore: queue });
  await reruns.selection.survey();
  await session.within(signal, () => session.run<Rerun>({ batches }, { store, signal }));
  return previews;
}
