// A line of `facts` is these, with tabs between: its place, time, message hash and whether it can replay, then in JSON
// its id, key's hash and key's place, and in JSON the labels that many lines share. A damaged entry has only a place.
import type { Failure } from "@spillway/core";
import { factsOf, type IndexEntry } from "@spillway/core/internal";

type Own = [id: string, keyHash: string | null, keyPlace: number | null];
type Labels = [job: string | null, pipeline: string | null, step: string, type: string, fingerprint: string];

/** A failure's line, after its place. */
export function factsText(failure: Failure): string {
  const facts = factsOf(failure);
  const own: Own = [facts.id, facts.keyHash, facts.keyPlace];
  const labels: Labels = [
    facts.job,
    facts.pipeline,
    facts.pipelineStep,
    facts.exceptionType,
    facts.fingerprint,
  ];
  return `${facts.time}\t${facts.messageHash}\t${Number(facts.replayable)}\t${JSON.stringify(own)}\t${JSON.stringify(labels)}`;
}

/** An entry's id in a form that sorts as text: a letter before each number tells its length. */
export function placeOf(entryId: string): string {
  return entryId.replace(/\d+/g, (digits) => String.fromCharCode(96 + digits.length) + digits);
}

export function entryIdOf(place: string): string {
  return place.replace(/[a-z]/g, "");
}

/** A failure in the index. What few questions need is parsed only when asked for. */
export class FactLine implements IndexEntry {
  readonly place: string;
  readonly time: number;
  readonly messageHash: number;
  readonly replayable: boolean;
  readonly #own: string;
  #parsedOwn: Own | undefined;
  readonly #labels: Labels;

  constructor(place: string, time: number, hash: number, replayable: boolean, own: string, labels: Labels) {
    this.place = place;
    this.time = time;
    this.messageHash = hash;
    this.replayable = replayable;
    this.#own = own;
    this.#labels = labels;
  }

  get id(): string {
    const plain = this.#own.slice(2, this.#own.indexOf('"', 2));
    return plain.includes("\\") ? this.#parsed[0] : plain;
  }
  get keyHash(): string | null {
    return this.#own.endsWith(",null,null]") ? null : this.#parsed[1];
  }
  get keyPlace(): number | null {
    return this.#parsed[2];
  }
  get #parsed(): Own {
    return (this.#parsedOwn ??= JSON.parse(this.#own) as Own);
  }
  get job(): string | null {
    return this.#labels[0];
  }
  get pipeline(): string | null {
    return this.#labels[1];
  }
  get pipelineStep(): string {
    return this.#labels[2];
  }
  get exceptionType(): string {
    return this.#labels[3];
  }
  get fingerprint(): string {
    return this.#labels[4];
  }
}

/** Reads lines, and parses each set of labels once. */
export class FactParser {
  /** The places of the damaged entries that it has met. */
  readonly damaged: string[] = [];
  readonly #labels = new Map<string, Labels>();

  /** Adds the lines whose place is above `after` and below `before` to `lines`. */
  parse(bucket: string, after: string, before: string, lines: FactLine[]): void {
    let at = 0;
    const upTo = (mark: string): string => bucket.slice(at, (at = bucket.indexOf(mark, at) + 1) - 1);
    while (at < bucket.length) {
      const place = upTo("\t");
      const isWanted = place > after && place < before;
      if (isWanted && bucket[at] !== "\n") {
        const [time, hash] = [Number(upTo("\t")), Number(upTo("\t"))];
        lines.push(
          new FactLine(place, time, hash, upTo("\t") === "1", upTo("\t"), this.#labelsOf(upTo("\n"))),
        );
        continue;
      }
      if (isWanted) this.damaged.push(place);
      upTo("\n");
    }
  }

  #labelsOf(json: string): Labels {
    let labels = this.#labels.get(json);
    if (!labels) {
      if (this.#labels.size >= 10_000) this.#labels.clear();
      this.#labels.set(json, (labels = JSON.parse(json) as Labels));
    }
    return labels;
  }
}
