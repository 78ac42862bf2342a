import { encodeElement } from "../coders/encode-element.ts";
import { sameBytes } from "../coders/find-difference.ts";
import { type Restart, type Skip, stepOf } from "../dead-letters/restart.ts";
import { followsFanOut, type Plan, withStep } from "../engine/plan.ts";
import { OUTPUT_STEP } from "../engine/reserved-steps.ts";
import type { SourceRecord } from "../engine/source.ts";
import { type Failure, textCheckOf } from "../failure/failure.ts";
import { Session } from "../session/session.ts";
import { defineMap } from "../steps/steps.ts";
import { indexOf } from "./start.ts";

/**
 * Where an element starts that has fanned out and whose bytes are withheld, if it can be made again from its record.
 * Only the step just after the one fan-out allows that: any step between would run again for siblings that succeeded.
 */
export function restartAmongSiblings(plan: Plan, failure: Failure): Restart | undefined {
  const { fannedOut, withheld, locator, pipeline } = failure;
  if (!fannedOut || !withheld || locator === null || textCheckOf(failure) === "altered") return undefined;
  if (pipeline !== null && pipeline !== plan.captures[0]!.pipeline) return undefined;
  const step = stepOf(failure);
  return followsFanOut(plan, indexOf(plan, step)) ? { from: "step", step, encoded: undefined } : undefined;
}

/** Carries an element out of the step that stands in for the one that had failed. */
class Reached extends Error {
  readonly #element: unknown;

  constructor(element: unknown) {
    super();
    this.#element = element;
  }

  static elementOf(error: unknown): { readonly value: unknown } | undefined {
    return error instanceof Reached ? { value: error.#element } : undefined;
  }
}

type ByText = Map<string, { readonly value: unknown }[]>;

/** Makes such elements again: runs a record up to its fan-out, and finds each by its masked text. */
export class WithheldSiblings {
  readonly #plan: Plan;
  readonly #signal: AbortSignal | undefined;
  /** Siblings mostly come together, so their record runs once. */
  #last: { readonly locator: string | null; readonly byText: ByText } | undefined;

  constructor(plan: Plan, signal: AbortSignal | undefined) {
    this.#plan = plan;
    this.#signal = signal;
  }

  /** The input of the step at `index`, from the failure's `record` as it was read again. */
  async find(
    failure: Failure,
    index: number,
    record: SourceRecord<unknown>,
  ): Promise<{ readonly value: unknown } | Skip> {
    const { locator, inputElement } = failure;
    if (this.#last?.locator !== locator) this.#last = { locator, byText: await this.#fanOut(record, index) };
    const alike = this.#last.byText.get(inputElement);
    if (alike?.length) return alike.pop()!;
    const problem = alike
      ? "gives several elements with its text"
      : "no longer gives an element with its text";
    return {
      reason: `Its bytes are withheld, and its record ${problem}. Replay it with from: "origin", which repeats the outputs of its siblings.`,
    };
  }

  async #fanOut(record: SourceRecord<unknown>, index: number): Promise<ByText> {
    const { steps, captures, concurrency } = this.#plan;
    const start = {
      steps: steps.slice(0, index),
      captures: captures.slice(0, index + 1),
      concurrency,
      ordered: true,
      failureLimit: undefined,
    };
    // A failure's text is the one thing that is known of the element, so each sibling is made to fail in the same way.
    const reach = defineMap(
      "Reach",
      (element) => {
        throw new Reached(element);
      },
      undefined,
    );
    const stepName = steps[index]?.name ?? OUTPUT_STEP;
    const session = new Session(withStep(start, { ...reach, name: stepName }), {
      bytes: "default",
      warn() {},
    });
    const byText: ByText = new Map();
    const store = ({ failures }: { readonly failures: readonly Failure[] }): void => {
      for (const { inputElement, exception } of failures) {
        const element = Reached.elementOf(exception);
        if (element && !byText.get(inputElement)?.push(element)) byText.set(inputElement, [element]);
      }
    };
    const signal = this.#signal;
    await session.within(signal, () => session.run({ batches: () => [[record]] }, { store, signal }));
    // They differ only in what is hidden, so there is no telling which one failed.
    for (const alike of byText.values()) if (alike.length > 1 && !areEqual(alike)) alike.length = 0;
    return byText;
  }
}

function areEqual(elements: readonly { readonly value: unknown }[]): boolean {
  const [first, ...others] = elements.map(({ value }) => encodeElement(value));
  return others.every(
    (other) => "bytes" in first! && "bytes" in other && sameBytes(first.bytes, other.bytes),
  );
}
