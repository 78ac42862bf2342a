import { ContentError, type Cut, type Cutter, type Sequel } from "../format.ts";
import { endOfDamaged } from "./end-of-damaged.ts";
import { boundaryFinder, DAMAGED, endOfValue, skipSpace, UNDECIDED } from "./scan.ts";

/** Finds the elements of an array, from inside it, and then checks that the document ends as it should. */
export class ArrayCutter implements Cutter {
  /** How many objects around the array are still open. */
  #depth: number;
  /** Set once the array is closed. */
  #findBoundary: ReturnType<typeof boundaryFinder> | undefined;

  constructor(depth: number) {
    this.#depth = depth;
  }

  get isOpen(): boolean {
    return !this.#findBoundary || this.#depth > 0;
  }

  cut(raw: string, sequel: Sequel): Cut {
    const cut = this.#findBoundary
      ? { spans: [], length: this.#cutRest(raw) }
      : this.#cutElements(raw, sequel);
    if (cut.length > 0 || sequel !== "end") return cut;
    throw new ContentError(
      "it ends in the middle of its JSON, so it is cut short. Fetch the whole file again.",
    );
  }

  skipper(): (raw: string) => number {
    const findBoundary = boundaryFinder();
    return (raw) => findBoundary(raw, 0);
  }

  #cutElements(raw: string, sequel: Sequel): Cut {
    const spans: number[] = [];
    for (let length = 0; ; ) {
      let start = skipSpace(raw, length);
      while (raw[start] === ",") start = skipSpace(raw, start + 1);
      if (raw[start] === "]") {
        this.#findBoundary = boundaryFinder();
        return { spans, length: this.#depth === 0 ? skipSpace(raw, start + 1) : start + 1 };
      }
      const end = this.#endOfElement(raw, start, sequel);
      // An element's indentation is kept with it, unless it is about to be skipped.
      if (end === UNDECIDED) return { spans, length: sequel === "excess" ? start : length };
      spans.push(start, end);
      length = end;
    }
  }

  #endOfElement(raw: string, start: number, sequel: Sequel): number {
    const end = endOfValue(raw, start);
    if (end === UNDECIDED && sequel !== "end") return UNDECIDED;
    if (end !== UNDECIDED && end !== DAMAGED) {
      const next = raw[skipSpace(raw, end)];
      if (next === "," || next === "]" || (next === "{" && raw[end - 1] === "}")) return end;
      if (next === undefined) return sequel === "end" ? end : UNDECIDED;
    }
    return endOfDamaged(raw, start, this.#depth, sequel);
  }

  #cutRest(raw: string): number {
    let at = 0;
    while (this.#depth > 0) {
      const boundary = this.#findBoundary?.(raw, at) ?? -1;
      if (boundary === -1) return raw.length;
      if (raw[boundary] === "]") break;
      if (raw[boundary] === "}") this.#depth--;
      at = boundary + 1;
    }
    if (this.#depth === 0 && skipSpace(raw, at) === raw.length) return raw.length;
    throw new ContentError(
      'it goes on after its JSON has ended. If it has a value on each line, pass `format: "jsonl"` (--format jsonl). ' +
        "Otherwise look for a stray ] after the last element that was read.",
    );
  }
}
