import { takeSnapshot } from "../coders/snapshot.ts";
import type { Element } from "./element.ts";
import {
  CopiedOrigin,
  type ExactRecord,
  type OriginPlace,
  RecordOrigin,
  UnrecordedOrigin,
} from "./origin.ts";
import { type Capture, hasDefaultBytes, type Plan } from "./plan.ts";
import { OUTPUT_STEP } from "./reserved-steps.ts";

/**
 * Which bytes failures keep: those that the pipeline `asked` for; by `default` also those that a replay needs, unless
 * they would show what the text hides; or those `always`, for a store that held them before.
 */
export type BytesPolicy = "asked" | "default" | "always";

/** Keeps, while an element is still well, what its failure would need: its origin, and its step's input. */
export class Evidence {
  readonly plan: Plan;
  readonly #policy: BytesPolicy;
  readonly #readsOrigin: boolean;
  readonly #namesOrigin: boolean;
  #last: { readonly capture: Capture; readonly place: OriginPlace } | undefined;

  constructor(plan: Plan, policy: BytesPolicy) {
    const { contexts, keepsBytes } = plan.captures.at(-1)!;
    const isOverruled = policy === "default" ? !hasDefaultBytes(plan) : keepsBytes === false;
    this.plan = plan;
    this.#policy = isOverruled ? "asked" : policy;
    this.#readsOrigin = contexts.some(isFunction);
    this.#namesOrigin = contexts.some(namesOrigin);
  }

  /** Whether an element that has no origin yet can begin without `begin`. */
  get isIdle(): boolean {
    return this.#policy === "asked" && !this.#readsOrigin;
  }

  /** The policy under these settings: a pipeline that says what it wants gets no default. */
  policyAt(capture: Capture): BytesPolicy {
    return this.#policy === "default" && capture.keepsBytes !== undefined ? "asked" : this.#policy;
  }

  /** Whether failures under these settings keep the bytes that a replay needs, asked for or not. */
  keepsBytesAt(capture: Capture): boolean {
    return this.policyAt(capture) !== "asked";
  }

  /** Takes an element in. One that comes from the source becomes its own origin. */
  begin(element: Element): void {
    const step = this.plan.steps[element.index]?.name ?? OUTPUT_STEP;
    const capture = element.capture ?? this.plan.captures[element.index]!;
    const keepsBytes = this.keepsBytesAt(capture);
    if (element.origin === undefined && capture.atSource) {
      const { value, record } = element;
      if (keepsBytes && record?.coder !== undefined) {
        element.origin = new RecordOrigin(this.#placeOf(step, capture), record as ExactRecord);
      } else if (capture.origin === undefined) {
        if (keepsBytes) this.#takeOrigin(element, step, capture, copyOf(value, capture));
        else if (this.#readsOrigin || capture.contexts.some(isFunction)) {
          const isNamed = this.#namesOrigin || capture.contexts.some(namesOrigin);
          element.origin = new UnrecordedOrigin(isNamed ? copyOf(value, capture) : value);
        }
      }
    }
    element.restartsAtStep = keepsBytes && (element.fannedOut || !element.origin?.canRestart);
  }

  /** Keeps the input of a step as it is now: as the origin if one is taken here, and if a retry or a replay needs it. */
  keepInput(element: Element, step: string, capture: Capture, isRetried: boolean): void {
    const { value, origin, index } = element;
    const becomesOrigin = capture.origin !== undefined && !origin?.standsAt(index);
    if (becomesOrigin || isRetried || element.restartsAtStep || capture.keepsBytes) {
      element.snapshot = origin?.freeSnapshot(index, capture.coder) ?? copyOf(value, capture);
    } else element.snapshot = value;
    if (!becomesOrigin) return;
    this.#takeOrigin(element, step, capture, element.snapshot);
    element.fannedOut = false;
    element.restartsAtStep = this.keepsBytesAt(capture) && !element.origin!.canRestart;
  }

  /** As `keepInput`, for an element that fails where it stands without a call. */
  keepInputHere(element: Element): void {
    const { index } = element;
    const { steps, captures } = this.plan;
    this.keepInput(element, steps[index]?.name ?? OUTPUT_STEP, element.capture ?? captures[index]!, false);
  }

  #takeOrigin(element: Element, step: string, capture: Capture, snapshot: unknown): void {
    element.origin = new CopiedOrigin(this.#placeOf(step, capture), snapshot, element.path);
  }

  #placeOf(step: string, capture: Capture): OriginPlace {
    if (this.#last?.capture !== capture) {
      const { origin, coder, atSource } = capture;
      const place = { step, after: origin?.after ?? null, toText: origin?.toText, coder, isRecord: atSource };
      this.#last = { capture, place };
    }
    return this.#last.place;
  }
}

const isFunction = (context: unknown): boolean => typeof context === "function";
/** A context function with one parameter costs no copy. */
const namesOrigin = (context: unknown): boolean => typeof context === "function" && context.length > 1;

function copyOf(value: unknown, { snapshots, coder }: Capture): unknown {
  return snapshots ? takeSnapshot(value, coder) : value;
}
