import { windowLimit } from "../engine/admission.ts";
import { FIRST_ELEMENTS } from "../engine/failure-limit.ts";
import type { Plan } from "../engine/plan.ts";
import type { Finished, Seat, Share } from "./seat.ts";
import type { SpanReader } from "./spans.ts";

/** How many shares each thread may be ahead of the commits. */
const SHARES_AHEAD = 6;

/** Deals a source's records out to the seats, and gives their results back in the source's order. */
export class Dealer {
  /** Set once all records have been dealt, with the source's error if that was why. */
  ending: SpanReader["ending"];
  readonly #reader: SpanReader;
  readonly #seats: readonly Seat[];
  readonly #mostRecords: number;
  /** The count of records from which a ratio of failures is judged. A share ends there, so that it is. */
  readonly #judgedFrom: number;
  readonly #shares: Share[] = [];
  #given = 0;

  constructor(reader: SpanReader, seats: readonly Seat[], plan: Plan) {
    const limit = plan.failureLimit;
    this.#reader = reader;
    this.#seats = seats;
    this.#mostRecords = seats.length * windowLimit(plan);
    this.#judgedFrom = limit && "ratio" in limit ? (limit.minElements ?? FIRST_ELEMENTS) : 0;
  }

  /** Whether all that was dealt has been given back. */
  get isEmpty(): boolean {
    return this.#shares.length === 0;
  }

  /** The seat that has the next record to commit, if that is not finished. */
  get awaited(): Seat | undefined {
    const first = this.#shares[0];
    return first?.finished.length === 0 ? first.seat : undefined;
  }

  /**
   * Gives one seat what it lacks, if any does and there is room. The awaited one always has room, since it may need
   * more records to fill a batch or to probe a service. With `onlyAwaited`, no other has.
   */
  deal(onlyAwaited: boolean): Promise<void> | undefined {
    const { awaited } = this;
    if (this.ending) {
      if (awaited?.isHungry) awaited.endInput();
      return undefined;
    }
    const hasRoom = onlyAwaited
      ? this.isEmpty
      : this.#shares.length < SHARES_AHEAD * this.#seats.length ||
        this.#reader.count - this.#given < this.#mostRecords;
    const seat = awaited?.isHungry ? awaited : hasRoom && this.#seats.find(({ isHungry }) => isHungry);
    return seat ? this.#dealTo(seat) : undefined;
  }

  /** The next results in the source's order, if they have come. */
  next(): Finished | undefined {
    const share = this.#shares[0];
    const next = share?.finished.shift();
    if (!share || !next) return undefined;
    if (share.finished.length === 0 && share.done === share.records.length) this.#shares.shift();
    this.#given += next.piece.elements;
    return next;
  }

  async #dealTo(seat: Seat): Promise<void> {
    const untilJudged = this.#judgedFrom - this.#reader.count;
    const records = await this.#reader.take(
      Math.min(seat.appetite, untilJudged > 0 ? untilJudged : Infinity),
    );
    if (records.length > 0) this.#shares.push(seat.take(records));
    this.ending = this.#reader.ending;
  }
}
