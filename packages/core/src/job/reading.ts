import type { Chunk, Resumption, Source } from "../engine/source.ts";
import { type Input, isSource } from "../session/source-reader.ts";
import type { JobRunOptions } from "./job.ts";
import type { Stores } from "./stores.ts";

/** What a run has to read. */
export interface Reading {
  readonly input: Input<unknown>;
  /** In place of `input`, where threads can parse it. */
  readonly chunks?: ((signal: AbortSignal) => AsyncIterable<Chunk>) | undefined;
  /** Records done by earlier runs. */
  readonly resumed: number;
  /** Set for a source that looks at its input first. */
  readonly resumption: Resumption<unknown> | undefined;
  /** Whether the input has been read to its end. */
  hasEnded(): boolean;
}

const records = (count: number): string => (count === 1 ? "1 record" : `${count} records`);

/** Works out where a run starts, and commits that. Throws where going on could lose or double records. */
export async function beginReading(
  job: string,
  source: Input<unknown>,
  stores: Stores,
  options: JobRunOptions,
  notify: (notice: string) => void,
): Promise<Reading> {
  if (!isSource(source)) return { input: source, resumed: 0, resumption: undefined, hasEnded: () => false };
  const { state } = stores;
  const { outputs, queue, failures } = stores.sinks;
  const asked = Array.isArray(options.again) && options.again.length === 0 ? false : (options.again ?? false);
  // The same request as that of an unfinished run only resumes it.
  const again = JSON.stringify(asked) === JSON.stringify(state.again) ? false : asked;

  let resumption: Resumption<unknown> | undefined;
  if (source.resume) {
    checkLedger(job, stores);
    resumption = await source.resume({
      from: state.position,
      again: asked,
      isAgainBegun: again !== asked,
      others: stores.others,
      adoptOthers: options.continue === true,
      ownFiles: [outputs, queue, ...failures].flatMap((sink) => sink?.files ?? []),
      signal: options.signal,
    });
  } else if (typeof again !== "boolean") {
    throw new TypeError(`The job "${job}" does not read files, so it can only run again as a whole.`);
  }
  const from = resumption ? resumption.start : again ? undefined : state.position;
  const resumed = resumption?.resumed ?? (again ? 0 : (state.records ?? 0));
  const repeated = resumption?.repeated ?? (again ? (state.records ?? 0) : 0);

  const outputName = outputs?.name ?? "its output";
  const isGone = state.outputsWereLost === true;
  if (isGone && resumed > 0 && !options.continue) {
    throw new Error(
      `The job "${job}" has done ${records(resumed)} of this input, but ${outputName} is gone or empty. Use --again to run all of it again, or --continue to run only what is new. In a program, those are the options again and continue.`,
    );
  }
  if (resumption?.loadedBy !== undefined && !asked && !options.continue) {
    throw new Error(
      `The job "${resumption.loadedBy}" has already loaded this input into ${outputName}. If "${job}" is that job under a new name, use --continue to go on from where it was. Use --again to load it once more. In a program, those are the options continue and again.`,
    );
  }
  for (const notice of resumption?.notices ?? []) notify(notice);
  if (repeated > 0 && outputs && !isGone) {
    notify(
      `Running ${records(repeated)} again. Nothing is deleted from ${outputName}, so their outputs will be there twice, unless it replaces them by key.`,
    );
  }
  const repeating = { again: asked || state.again, againSince: again ? Date.now() : state.againSince };
  // A source without positions gives up the ledger, and so could never store that it has finished repeating.
  const hasPosition = resumption !== undefined || state.position !== undefined;
  if (resumption || (again && hasPosition) || isGone) {
    await stores.commit(
      { position: from, records: resumed, ...(hasPosition && repeating), outputsWereLost: undefined },
      { evenIfSame: isGone },
    );
  }
  stores.state = { ...stores.state, ...repeating };

  let hasEnded = false;
  async function* toTheEnd<T>(read: () => AsyncIterable<T> | Iterable<T>, signal: AbortSignal | undefined) {
    yield* read();
    hasEnded = !signal?.aborted;
  }
  const input: Source<unknown> = {
    batches({ signal } = {}) {
      const reading = { ...(signal && { signal }), ...(from !== undefined && { from }) };
      return toTheEnd(() => (resumption ?? source).batches(reading), signal);
    },
  };
  const chunks =
    source.recordsOf &&
    resumption?.chunks &&
    ((signal: AbortSignal) => toTheEnd(() => resumption.chunks!({ signal }), signal));
  return { input, chunks, resumed, resumption, hasEnded: () => hasEnded };
}

/** Throws if the job has a position to keep, and nowhere to keep it. */
export function checkLedger(job: string, { lacksLedger }: Stores): void {
  if (!lacksLedger) return;
  throw new TypeError(
    `The job "${job}" cannot keep its position: its outputs have no ledger(), and its queue has no jobLedger(). Use one of Spillway's own sinks or queues, or composer.run() for one pass with no memory.`,
  );
}
