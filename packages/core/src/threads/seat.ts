import type { StepStats } from "../engine/stats.ts";
import { errorMessage } from "../failure/error-snapshot.ts";
import type { Order, Piece } from "./messages.ts";
import { packError, unpackError } from "./packing.ts";
import type { Span } from "./spans.ts";
import type { Thread, ThreadEvent } from "./thread.ts";

/** An order should take about this long: its messages then cost little, and a crash wastes little. */
const ORDER_MS = 20;

/** A piece with its records, and the thread that remembers its outputs. */
export interface Finished {
  readonly piece: Piece;
  readonly records: Span;
  readonly thread: Thread;
}

/** Records that one seat is to run. */
export interface Share {
  readonly records: Span;
  readonly seat: Seat;
  /** How many of them have been sent to the present thread or are done, and how many are done. */
  sent: number;
  done: number;
  /** What waits for its turn to be committed. */
  readonly finished: Finished[];
}

/** What seats need of their run. */
export interface Crew {
  start(listener: (event: ThreadEvent) => void): Thread;
  layout(): unknown;
  adopt(layout: unknown): void;
  notify(notice: string): void;
  changed(): void;
}

/**
 * The place of one thread, and of those that take over when it dies. After a death, the records that were under way
 * run one at a time. One that kills a thread which has run nothing else is set aside.
 */
export class Seat {
  /** How many records its next share should have. */
  appetite = 1;
  /** Whether its thread has loaded the job and set its steps up. */
  isReady = false;
  pause: string | undefined;
  /** Set once it will finish no more, with the error if that was why. */
  ending: { readonly error?: unknown } | undefined;
  /** The counts of each of its threads. */
  readonly steps: Map<Thread, readonly StepStats[]> = new Map();
  readonly #crew: Crew;
  /** Those that are not done. */
  readonly #shares: Share[] = [];
  #thread: Thread;
  #hasAsked = false;
  #hasFinishedAny = false;
  #isEnding = false;
  #knowsEnd = false;
  /** How many of its next records may have killed a thread, and how many threads the first of them has been in. */
  #suspects = 0;
  #deaths = 0;
  #setAside: Order["setAside"];

  constructor(crew: Crew) {
    this.#crew = crew;
    this.#thread = this.#start();
  }

  /** Whether it has room for a further share. */
  get isHungry(): boolean {
    const isAllSent = this.#shares.every(({ sent, records }) => sent === records.length);
    return this.#hasAsked && isAllSent && this.#suspects === 0 && !this.ending && !this.#isEnding;
  }

  get isIdle(): boolean {
    return this.#shares.length === 0;
  }

  take(records: Span): Share {
    const share: Share = { records, seat: this, sent: 0, done: 0, finished: [] };
    this.#shares.push(share);
    this.#send();
    return share;
  }

  /** Says that no more records will come, so that none waits for more. */
  endInput(): void {
    if (!this.#knowsEnd) this.#order({ slices: [], isLast: true });
    this.#knowsEnd = true;
  }

  end(how: "stop" | "cancel"): void {
    this.#isEnding = true;
    this.#thread.post({ type: how });
  }

  close(): Promise<void> {
    return this.#thread.close();
  }

  #start(): Thread {
    this.isReady = this.#hasAsked = this.#hasFinishedAny = this.#knowsEnd = false;
    this.appetite = 1;
    this.pause = undefined;
    return this.#crew.start((event) => {
      this.#receive(event);
      this.#send();
      this.#crew.changed();
    });
  }

  #receive(event: ThreadEvent): void {
    switch (event.type) {
      case "ask":
        this.isReady = this.#hasAsked = true;
        if (!event.last?.records) return;
        this.appetite = Math.ceil(event.last.records * Math.min(4, ORDER_MS / event.last.busyMs));
        return;
      case "pieces":
        this.steps.set(this.#thread, event.steps);
        for (const piece of event.pieces) this.#finish(piece);
        return;
      case "layout":
        return this.#crew.adopt(event.layout);
      case "pause":
        this.pause = event.reason;
        return;
      case "notice":
        return this.#crew.notify(event.notice);
      case "halted":
        this.ending = event.error ? { error: unpackError(event.error) } : {};
        return;
      case "died":
        return this.#replace(event.cause);
    }
  }

  #finish(piece: Piece): void {
    const share = this.#shares[0]!;
    const records = share.records.cut(share.done, (share.done += piece.elements));
    share.finished.push({ piece, records, thread: this.#thread });
    if (share.done === share.records.length) this.#shares.shift();
    this.#hasFinishedAny = true;
    this.#suspects = this.#setAside ? 0 : Math.max(this.#suspects - piece.elements, 0);
    this.#deaths = 0;
    this.#setAside = undefined;
  }

  #send(): void {
    const share = this.#shares.find(({ sent, records }) => sent < records.length);
    if (!share || !this.#hasAsked || this.ending || this.#isEnding) return;
    const isAlone = this.#suspects > 0;
    if (isAlone && this.#underWay > 0) return;
    const end = isAlone ? share.sent + 1 : share.records.length;
    this.#order({
      slices: share.records.cut(share.sent, end).slices,
      isLast: isAlone,
      setAside: this.#setAside,
    });
    share.sent = end;
  }

  #order(order: Order): void {
    this.#hasAsked = false;
    this.#thread.order(order, this.#crew.layout());
  }

  get #underWay(): number {
    return this.#shares.reduce((sum, { sent, done }) => sum + sent - done, 0);
  }

  #replace(cause: unknown): void {
    const why = errorMessage(cause).replace(/\.$/, "");
    if (this.ending || this.#isEnding) return void (this.ending ??= {});
    if (!this.isReady || this.#setAside) {
      const when = this.isReady ? `while it only read ${this.#firstPlace()}` : "as it started";
      this.ending = { error: new Error(`A thread died ${when}: ${why}.`, { cause }) };
      return;
    }
    const underWay = this.#underWay;
    if (underWay > 0) this.#deaths++;
    if (underWay > 0 && this.#suspects > 0 && !this.#hasFinishedAny) {
      const error = new Error(`The thread that ran this record died: ${why}.`, { cause });
      this.#setAside = { error: packError(error), attempts: this.#deaths };
      this.#crew.notify(
        `Setting aside ${this.#firstPlace()} as a failure at (delivery): it kills its thread.`,
      );
    } else if (this.#suspects === 0) {
      this.#suspects = underWay;
      this.#crew.notify(`A thread died: ${why}. Nothing is lost: a new one runs its unfinished records.`);
    }
    for (const share of this.#shares) share.sent = share.done;
    this.#thread = this.#start();
  }

  #firstPlace(): string {
    const { records, done } = this.#shares[0]!;
    const { file, line } = records.at(done).context ?? {};
    return typeof file === "string" ? `the record on line ${Number(line)} of ${file}` : "a record";
  }
}
