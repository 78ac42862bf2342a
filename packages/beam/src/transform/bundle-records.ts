import { createHash, randomUUID } from "node:crypto";
import { serialize } from "node:v8";
import type { FailureContext } from "@spillway/core";
import type { SessionRecord } from "@spillway/core/adapter";
import type { Instant, IntervalWindow, Window, WindowedValue } from "apache-beam";
import type { Bundle } from "./primitive.ts";

const BATCH = 1024;

/** What the records of one bundle have in common. */
interface Shared {
  readonly digest: string;
  readonly context: FailureContext;
}

/** An element of a bundle. Its id and context are made only if it fails. */
export class BeamRecord implements SessionRecord {
  readonly value: unknown;
  readonly element: WindowedValue<unknown>;
  readonly #index: number;
  readonly #shared: Shared;

  constructor(element: WindowedValue<unknown>, index: number, shared: Shared) {
    this.value = element.value;
    this.element = element;
    this.#index = index;
    this.#shared = shared;
  }

  get id(): string {
    return `beam:${this.#shared.digest}:${this.#index}`;
  }

  get context(): FailureContext {
    const { windows, timestamp, pane } = this.element;
    const time = timeText(timestamp);
    return {
      window: windows.map(windowText).join(", "),
      ...(time && { timestamp: time }),
      pane: `${pane.timing} ${pane.index}`,
      ...this.#shared.context,
    };
  }
}

/** A bundle's records. Beam gives an element no id, so theirs come from all that the bundle holds, as a retry's do. */
export function* recordsOf(bundle: Bundle<unknown>, context: FailureContext): Generator<BeamRecord[]> {
  const shared = { digest: digestOf(bundle, context), context };
  for (let start = 0; start < bundle.elements.length; start += BATCH) {
    const elements = bundle.elements.slice(start, start + BATCH);
    yield elements.map((element, index) => new BeamRecord(element, start + index, shared));
  }
}

function digestOf({ transform, elements }: Bundle<unknown>, context: FailureContext): string {
  const hash = createHash("sha256").update(JSON.stringify([transform, context]));
  for (let start = 0; start < elements.length; start += BATCH) {
    const parts: unknown[] = [];
    for (const { value, timestamp, windows, pane } of elements.slice(start, start + BATCH)) {
      const end = (windows[0] as Partial<IntervalWindow> | undefined)?.end;
      parts.push(value, timestamp.toNumber(), end?.toNumber(), pane.index);
    }
    try {
      hash.update(serialize(parts));
    } catch {
      // What cannot be compared, such as a function, counts as new: a failure twice is better than none.
      return randomUUID();
    }
  }
  return hash.digest("hex").slice(0, 32);
}

function windowText(window: Window): string {
  const { start, end } = window as Partial<IntervalWindow>;
  return start && end ? `${timeText(start) ?? ".."}/${timeText(end) ?? ".."}` : "global";
}

/** An element with no time of its own has one at an end of Beam's range, which no `Date` reaches. */
function timeText(instant: Instant): string | undefined {
  const date = new Date(instant.toNumber());
  return Math.abs(date.getUTCFullYear()) <= 9999 ? date.toISOString() : undefined;
}
