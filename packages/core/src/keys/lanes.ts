import { isThenable } from "../engine/deferred.ts";
import type { Element, Lane } from "../engine/element.ts";
import { Fifo } from "../engine/fifo.ts";
import type { Plan } from "../engine/plan.ts";
import type { ElementError } from "../engine/recorder.ts";
import { HELD_STEP, OUTPUT_STEP } from "../engine/reserved-steps.ts";
import type { Failure } from "../failure/failure.ts";
import { derivedId } from "../failure/id.ts";
import { Arrivals } from "./arrivals.ts";
import { HeldKeys } from "./held-keys.ts";

/** Idle lanes are kept up to here, since most keys come again. */
const MAX_LANES = 32_768;

/** The engine, as lanes see it. */
export interface LaneHost {
  /** Keeps the place of an element that must wait. */
  park(element: Element): void;
  /** Lets a parked element go on. */
  resume(element: Element): void;
  /** Makes a parked element a failure, and does not call `finished` for it. */
  fail(element: Element, cause: ElementError): void;
  /** Does the work that a lookup has made possible. */
  wake(): void;
  halt(error: unknown): void;
}

/** Whose keys these are. */
export interface KeyOptions {
  /** Knows the keys that a queue holds. Without it, a key that fails is held for the rest of the run. */
  readonly heldKeys?: HeldKeys | undefined;
  /** Set where replayed failures are known to come in their keys' order, with none left before them. */
  readonly replaysInOrder?: boolean | undefined;
  readonly job?: string | undefined;
}

/** The error of an element that did not run, since an earlier one with its key has failed. */
class KeyHeldError extends Error {
  override readonly name = "KeyHeldError";
  override readonly message =
    "An earlier element with this key has failed. Replay or purge that failure first.";
  override readonly stack = "";
}

/** Lets the elements of each key through the steps after `withKey` one at a time, in the source's order. */
export class Lanes {
  /** How many elements wait for their turn. */
  waiting = 0;
  readonly held: HeldKeys;
  readonly #plan: Plan;
  readonly #key: NonNullable<Plan["key"]>;
  readonly #options: KeyOptions;
  readonly #host: LaneHost;
  readonly #byKey = new Map<unknown, Lane>();
  readonly #byHash = new Map<string, Lane>();
  readonly #heldError = new KeyHeldError();
  /** How many failures each replayed one has become so far. */
  readonly #replacements = new WeakMap<Failure, number>();
  #arrivals: Arrivals;
  #sweepAt = MAX_LANES;

  constructor(plan: Plan, options: KeyOptions, host: LaneHost) {
    this.#plan = plan;
    this.#key = plan.key!;
    this.#options = options;
    this.#host = host;
    this.held = (this.#key.hold && options.heldKeys) || new HeldKeys();
    this.#arrivals = new Arrivals(this.#key.index);
  }

  /** Takes an element that begins, and tells whether it goes on now. One that is replayed keeps the key that it had. */
  begin(element: Element): boolean {
    const replaces = element.record?.replaces;
    if (replaces?.keyHash) return this.#join(element, this.#laneByHash(replaces.keyHash, undefined));
    if (element.index <= this.#key.index) this.#arrivals.expect(element);
    return true;
  }

  /** Takes an element that has reached `withKey`, and tells whether it goes on now. */
  arrive(element: Element): boolean {
    if (this.#arrivals.arrive(element)) return this.#enter(element);
    this.#host.park(element);
    this.#admitArrivals();
    return false;
  }

  /** Takes the children of an element. Tells whether they go on now, which they do only before they have a key. */
  fanOut(parent: Element, children: readonly Element[]): boolean {
    const { lane } = parent;
    if (!lane) return true;
    for (const child of children.toReversed()) {
      child.lane = lane;
      lane.children.push(child);
    }
    this.waiting += children.length;
    this.#next(lane);
    return false;
  }

  /** Takes an element that has become an output, a failure or nothing. */
  finished({ lane }: Element): void {
    if (!lane) return this.#admitArrivals();
    if (this.waiting === 0) lane.isBusy = false;
    else this.#next(lane);
  }

  /** What the failure of an element records of its key. */
  keyOf({ lane, record }: Element): ElementError["key"] {
    const replaces = record?.replaces;
    // A key that holds nothing is only shown.
    if (lane && !this.#key.hold) return { value: lane.key, text: replaces?.key ?? null };
    if (!replaces?.keyHash) return lane && { value: lane.key, hash: lane.hash, place: this.held.nextPlace() };
    const ordinal = this.#replacements.get(replaces) ?? 0;
    this.#replacements.set(replaces, ordinal + 1);
    return {
      text: replaces.key,
      hash: replaces.keyHash,
      place: HeldKeys.placeWithin(replaces.keyPlace ?? 0, ordinal),
    };
  }

  failed(failure: Failure): void {
    if (failure.keyHash !== null) this.held.add(failure);
  }

  /**
   * Forgets the last source elements as far as they only wait for their turn, and gives them. One that has waited for
   * an earlier step stays, since that may have had an effect.
   */
  dropLast(newestFirst: Iterable<Element>): Set<Element> {
    const lanes = [...this.#byHash.values()].filter(({ line }) => line?.size);
    const lines = lanes.map(({ line }) => Array.from({ length: line!.size }, () => line!.shift()));
    const inLine = new Set(lines.flat());
    const dropped = new Set<Element>();
    for (const element of newestFirst) {
      if (!inLine.has(element) || element.wait) break;
      dropped.add(element);
    }
    for (const element of inLine) if (!dropped.has(element)) element.lane!.line!.push(element);
    this.waiting -= dropped.size;
    return dropped;
  }

  clear(): void {
    this.#byKey.clear();
    this.#byHash.clear();
    this.#arrivals = new Arrivals(this.#key.index);
    this.waiting = 0;
  }

  #stepAt({ index }: Element): string {
    return this.#plan.steps[index]?.name ?? OUTPUT_STEP;
  }

  #admitArrivals(): void {
    for (let element; (element = this.#arrivals.next()); )
      if (this.#enter(element)) this.#host.resume(element);
  }

  #enter(element: Element): boolean {
    let lane: Lane;
    try {
      const key = this.#key.of(element.value);
      lane = this.#byKey.get(key) ?? this.#newLane(key);
    } catch (error) {
      this.#host.park(element);
      this.#host.fail(element, { step: this.#stepAt(element), error, attempts: 1 });
      return false;
    }
    return this.#join(element, lane);
  }

  #newLane(key: unknown): Lane {
    const text = keyText(key);
    const lane = this.#laneByHash(
      derivedId([this.#options.job, this.#plan.captures[0]!.pipeline, text]),
      text,
    );
    if (typeof key !== "object") this.#byKey.set(key, lane);
    return lane;
  }

  #laneByHash(hash: string, key: string | undefined): Lane {
    let lane = this.#byHash.get(hash);
    if (!lane) {
      if (this.#byHash.size >= this.#sweepAt) this.#sweep();
      lane = { hash, key, isBusy: false, children: [], line: undefined };
      this.#byHash.set(hash, lane);
    }
    lane.key ??= key;
    return lane;
  }

  #sweep(): void {
    this.#byKey.clear();
    for (const [hash, { isBusy }] of this.#byHash) if (!isBusy) this.#byHash.delete(hash);
    this.#sweepAt = this.#byHash.size + MAX_LANES;
  }

  #join(element: Element, lane: Lane): boolean {
    element.lane = lane;
    const wasBusy = lane.isBusy;
    lane.isBusy = true;
    const verdict = wasBusy || (!this.held.isEmpty && this.#isHeld(element, lane));
    if (verdict === false) return true;
    this.#host.park(element);
    if (wasBusy) {
      (lane.line ??= new Fifo()).push(element);
      this.waiting++;
    } else if (!this.#apply(verdict, element, lane)) this.#next(lane);
    return false;
  }

  /** Gives the turn to the next element that may run. */
  #next(lane: Lane): void {
    for (
      let element;
      (element = lane.children.pop() ?? (lane.line?.size ? lane.line.shift() : undefined));
    ) {
      this.waiting--;
      if (this.#apply(this.#isHeld(element, lane), element, lane)) return;
    }
    lane.isBusy = false;
  }

  #isHeld({ record, index }: Element, lane: Lane): boolean | Promise<boolean> {
    const replaces = record?.replaces;
    if (!replaces?.keyHash) return this.held.holds(lane.hash, Infinity, true, replaces ? undefined : record);
    // Once one of its own elements has failed, the others are behind that.
    const place = (replaces.keyPlace ?? 0) + (this.#replacements.has(replaces) && index > 0 ? 1 : 0);
    return this.held.holds(lane.hash, place, !this.#options.replaysInOrder);
  }

  /** Tells whether the element keeps its turn. */
  #apply(isHeld: boolean | Promise<boolean>, element: Element, lane: Lane): boolean {
    if (isThenable(isHeld)) {
      const isCurrent = (): boolean => this.#byHash.get(lane.hash) === lane;
      isHeld.then(
        (answer) => {
          if (isCurrent() && !this.#apply(answer, element, lane)) this.#next(lane);
          this.#host.wake();
        },
        (error: unknown) => isCurrent() && this.#host.halt(error),
      );
    } else if (!isHeld) this.#host.resume(element);
    else {
      const context = { heldBefore: this.#stepAt(element) };
      this.#host.fail(element, { step: HELD_STEP, error: this.#heldError, attempts: 0, context });
    }
    return isHeld !== true;
  }
}

function keyText(key: unknown): string {
  const isPart = (part: unknown): boolean => ["string", "number", "bigint", "boolean"].includes(typeof part);
  if (isPart(key)) return String(key);
  if (Array.isArray(key) && key.every(isPart)) return JSON.stringify(key.map(String));
  const got = key === null ? "null" : typeof key;
  throw new TypeError(`withKey's function must give a string, a number or an array of those: got ${got}.`);
}
