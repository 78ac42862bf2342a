import type { Deadline } from "../attempts/deadlines.ts";
import type { Coder } from "../coders/coder.ts";
import type { ContextValues } from "../failure/context.ts";
import type { Failure } from "../failure/failure.ts";
import type { Call } from "./call.ts";
import type { Fifo } from "./fifo.ts";
import { Origin } from "./origin.ts";
import type { Capture } from "./plan.ts";

/** What the engine reads of the record that an element came from. */
export interface ElementRecord {
  readonly context?: ContextValues | undefined;
  readonly id?: string | undefined;
  readonly locator?: string | undefined;
  readonly bytes?: Uint8Array | undefined;
  readonly coder?: Coder<unknown> | undefined;
  /** Tries before this run. */
  readonly attempts?: number | undefined;
  /** The failure that is being replayed. */
  readonly replaces?: Failure | undefined;
}

/** A value on its way through the steps. */
export interface Element {
  value: unknown;
  /** The step that it has reached. */
  index: number;
  readonly record: ElementRecord | undefined;
  origin: Origin | undefined;
  /** Whether it is one of several that its origin has become. */
  fannedOut: boolean;
  /** Its place among all that its record has become, such as `.2.0`. */
  path: string;
  /** Whether a failure needs the bytes of its step's input, since a replay could not start from its origin. */
  restartsAtStep: boolean;
  /** Replaces the plan's settings, for an adapter whose elements carry their own. */
  capture: Capture | undefined;
  /** The input of its step as it was, or the live value where no copy is needed. */
  snapshot: unknown;
  failure: Failure | undefined;
  /** What it became in a filter or `flatMap`, if that is not one element. */
  children: readonly Element[] | undefined;
  slot: Slot | undefined;
  /** Set once it has a key. */
  lane: Lane | undefined;
  /** Set once it has had to wait for a step. */
  wait: Wait | undefined;
}

/** The place in the order of a source element that could not be released at once. */
export interface Slot {
  readonly root: Element;
  /** How many of its elements are still in the steps. */
  unfinished: number;
  hasResults: boolean;
  previous: Slot | undefined;
  next: Slot | undefined;
}

/** The elements of one key. */
export interface Lane {
  readonly hash: string;
  /** Unknown while only replayed failures have come. */
  key: string | undefined;
  /** Whether one of them has its turn. */
  isBusy: boolean;
  /** Those that wait: first what the last one fanned out into, from the end of the list, and then the others. */
  children: Element[];
  line: Fifo<Element> | undefined;
}

/** An element's latest call that did not return synchronously and, once it has ended, how. */
export interface Wait {
  call: Call;
  attempts: number;
  /** The `moment` of the step's breaker when a first call began. */
  began: number;
  threw: boolean;
  /** False for a first call, which may yet be tried again. */
  isFinal: boolean;
  result: unknown;
  deadline: Deadline | undefined;
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/** An element at the first step. A literal, since that is quicker to make than an instance. */
export function newElement(
  value: unknown,
  record?: ElementRecord,
  origin?: Origin,
  fannedOut = false,
  capture?: Capture,
): Element {
  return {
    value,
    index: 0,
    record,
    origin,
    fannedOut,
    path: "",
    restartsAtStep: false,
    capture,
    snapshot: undefined,
    failure: undefined,
    children: undefined,
    slot: undefined,
    lane: undefined,
    wait: undefined,
  };
}

/** Makes an element that has its slot the parent of one for each value, at the next step. */
export function childrenOf(parent: Element, values: readonly unknown[], restartAtStep: boolean): Element[] {
  const { record, capture, slot, index, path, origin = new Origin() } = parent;
  return (parent.children = values.map((value, at) => {
    const child = newElement(value, record, origin, true, capture);
    child.index = index + 1;
    child.slot = slot;
    child.restartsAtStep = restartAtStep;
    if (record) child.path = `${path}.${at}`;
    return child;
  }));
}
