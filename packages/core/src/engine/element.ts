import type { Coder } from "../coders/coder.ts";
import type { ContextValues } from "../failure/context.ts";
import type { Failure } from "../failure/failure.ts";
import type { Call } from "./call.ts";
import type { Origin } from "./origin.ts";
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

/** An element's latest call that did not return synchronously and, once it has ended, how. */
export interface Wait {
  call: Call;
  attempts: number;
  threw: boolean;
  result: unknown;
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
    wait: undefined,
  };
}
