import type { Refusal } from "../engine/sink.ts";
import type { Piece, PlacedFailure } from "./messages.ts";
import type { Crew, Finished } from "./seat.ts";
import type { Span } from "./spans.ts";
import type { Thread, ThreadEvent } from "./thread.ts";

/**
 * Only the thread that made an output knows its origin. If that has died by the time the output is refused, this one
 * runs the output's record once more, and refuses the same output.
 */
export class Spare {
  readonly #crew: Crew;
  readonly #thread: Thread;
  #last: Promise<PlacedFailure[]> = Promise.resolve([]);
  #isReady = false;
  #isGone = false;
  #piece: Piece | undefined;
  #wake: (() => void) | undefined;

  constructor(crew: Crew) {
    this.#crew = crew;
    this.#thread = crew.start((event) => this.#receive(event));
  }

  /** Calls that overlap run one after another. */
  refuse(finished: Finished, refusals: readonly Refusal[]): Promise<PlacedFailure[]> {
    return (this.#last = this.#last.then(() => this.#refuse(finished, refusals)));
  }

  close(): Promise<void> {
    return this.#thread.close();
  }

  async #refuse({ piece, records }: Finished, refusals: readonly Refusal[]): Promise<PlacedFailure[]> {
    const recordOf = piece.recordOf!;
    const failures: PlacedFailure[] = [];
    for (const [record, own] of byRecord(refusals, recordOf)) {
      const first = recordOf.indexOf(record);
      const again = await this.#run(records.cut(record, record + 1));
      const isAlike = again?.recordOf?.length === recordOf.lastIndexOf(record) + 1 - first;
      const shifted = own.map(({ index, error }) => ({ index: index - first, error }));
      const refused = isAlike && (await this.#thread.refuse(again.id, shifted));
      if (!refused) {
        throw new Error(
          "An output was refused after its thread had died, and its record did not give that output again. Nothing is lost. Run the job again to go on.",
        );
      }
      for (const { place, state } of refused) failures.push({ place: first + place, state });
      this.#thread.committed = again.id;
    }
    return failures;
  }

  async #run(record: Span): Promise<Piece | undefined> {
    await this.#until(() => this.#isReady);
    this.#piece = undefined;
    if (!this.#isGone) this.#thread.order({ slices: record.slices, isLast: true }, this.#crew.layout());
    await this.#until(() => this.#piece !== undefined);
    return this.#piece;
  }

  async #until(isDone: () => boolean): Promise<void> {
    while (!isDone() && !this.#isGone) await new Promise<void>((resolve) => (this.#wake = resolve));
  }

  #receive(event: ThreadEvent): void {
    if (event.type === "ask") this.#isReady = true;
    if (event.type === "pieces") this.#piece = event.pieces[0];
    if (event.type === "halted" || event.type === "died") this.#isGone = true;
    this.#wake?.();
  }
}

function byRecord(refusals: readonly Refusal[], recordOf: Uint32Array): Map<number, Refusal[]> {
  const groups = new Map<number, Refusal[]>();
  for (const refusal of refusals) {
    const record = recordOf[refusal.index]!;
    if (!groups.get(record)?.push(refusal)) groups.set(record, [refusal]);
  }
  return groups;
}
