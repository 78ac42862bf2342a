// The failures of one fan-out all hold their origin. A queue stores it once, apart from them, or a large record with
// many failures would take space by the square of its size.
import { Failure, reviseFailure } from "../failure/failure.ts";
import { fromBase64, toBase64 } from "../failure/failure-record.ts";

/** A smaller origin stays in each failure, whose stack trace takes about as much. */
const MIN_SHARED_SIZE = 1024;

type OriginFields = Pick<Failure, "originElement" | "originElementBytes">;

/** An origin that failures share. */
export interface SharedOrigin {
  /** The hash of `json`. */
  readonly key: string;
  /** A stored format: a list of the origin's text and its bytes in base64, either of which may be `null`. */
  readonly json: string;
}

/** A failure as a queue stores it. */
export interface Letter {
  readonly id: string;
  /** The failure's record, without its origin if that is shared. */
  readonly json: string;
  /** The same object for siblings that are encoded in a row. */
  readonly origin?: SharedOrigin;
  /** About how many bytes it adds to the letters before it. */
  readonly size: number;
}

/** Turns failures into letters. Siblings come together, so only the last origin is remembered. */
export class LetterEncoder {
  readonly #hash: (text: string) => string;
  #last: { readonly fields: OriginFields; readonly origin: SharedOrigin } | undefined;

  /** `hash` must be free of collisions, as SHA-256 is. */
  constructor(hash: (text: string) => string) {
    this.#hash = hash;
  }

  encode(failure: Failure): Letter {
    const { id, fannedOut, originElement, originElementBytes } = failure;
    if (!fannedOut || (originElementBytes ?? originElement ?? "").length < MIN_SHARED_SIZE) {
      const json = JSON.stringify(failure);
      return { id, json, size: json.length };
    }
    const json = JSON.stringify(reviseFailure(failure, { originElement: null, originElementBytes: null }));
    if (this.#last && isSameOrigin(this.#last.fields, failure)) {
      return { id, json, origin: this.#last.origin, size: json.length };
    }
    const originJson = JSON.stringify([originElement, toBase64(originElementBytes)]);
    const origin = { key: this.#hash(originJson), json: originJson };
    this.#last = { fields: { originElement, originElementBytes }, origin };
    return { id, json, origin, size: json.length + originJson.length };
  }
}

function isSameOrigin(one: OriginFields, other: OriginFields): boolean {
  if (one.originElement !== other.originElement) return false;
  const [a, b] = [one.originElementBytes, other.originElementBytes];
  if (a === b) return true;
  if (!a || a.length !== b?.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** Gives stored failures their shared origins back. Siblings that are read in a row share one copy in memory. */
export class OriginReader {
  bytesRead = 0;
  readonly #fetch: (key: string) => Promise<string | null | undefined>;
  #last: { readonly key: string; readonly fields: OriginFields } | undefined;

  /** `fetch` gives a shared origin's `json`. */
  constructor(fetch: (key: string) => Promise<string | null | undefined>) {
    this.#fetch = fetch;
  }

  /** If the origin is gone, the failure can still resume at its step. */
  async restore(failure: Failure, key: string): Promise<Failure> {
    if (this.#last?.key !== key) {
      const json = await this.#fetch(key);
      if (!json) return reviseFailure(failure, { encodingError: "Origin: it was deleted from the queue." });
      const [originElement, base64] = JSON.parse(json) as [string | null, string | null];
      const originElementBytes = base64 === null ? null : fromBase64(base64);
      this.#last = { key, fields: { originElement, originElementBytes } };
      this.bytesRead += json.length;
    }
    return reviseFailure(failure, this.#last.fields);
  }
}

/** A stored format: some failures as plain data. A key is a place in `origins`. */
export type LetterList = [letters: [json: string, key?: string][], origins: string[]];

/** For failures that are kept together outside a queue, until they reach it. */
export function toLetterList(failures: readonly Failure[]): LetterList {
  const keys = new Map<string, string>();
  const encoder = new LetterEncoder((json) => keys.get(json) ?? keys.set(json, String(keys.size)).get(json)!);
  const letters = failures.map((failure): LetterList[0][number] => {
    const { json, origin } = encoder.encode(failure);
    return origin ? [json, origin.key] : [json];
  });
  return [letters, [...keys.keys()]];
}

export async function fromLetterList([letters, origins]: LetterList): Promise<Failure[]> {
  const reader = new OriginReader(async (key) => origins[Number(key)]);
  const failures: Failure[] = [];
  for (const [json, key] of letters) {
    const failure = Failure.fromJSON(JSON.parse(json));
    failures.push(key === undefined ? failure : await reader.restore(failure, key));
  }
  return failures;
}
