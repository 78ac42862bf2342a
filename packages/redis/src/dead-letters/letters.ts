import { createHash } from "node:crypto";
import type { Failure, QueueChange } from "@spillway/core";
import { reviseFailure } from "@spillway/core/adapter";
import { LetterEncoder, OriginReader } from "@spillway/core/internal";
import type { Argument } from "../client/client.ts";
import { factsText } from "./fact-lines.ts";

/** An origin of this size is stored apart as plain bytes: as base64 in JSON, it takes the heap several times over. */
export const LARGE_BYTES: number = 1024 * 1024;
/** How the key of such an origin starts. Any other names the JSON of one that siblings share. */
const RAW_ORIGIN = "raw-";

/** A failure as its scripts take it. */
export interface StoredLetter {
  readonly id: string;
  readonly json: string;
  readonly facts: string;
  readonly originKey: string;
  /** The same value for siblings that are encoded in a row. */
  readonly origin: string | Buffer;
  /** About how many bytes it adds to the letters before it. */
  readonly size: number;
}

const sha256 = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");

/** Gives the function that turns failures into letters, in the order in which they are stored. */
export function letterEncoder(): (failure: Failure) => StoredLetter {
  const encoder = new LetterEncoder(sha256);
  return (failure) => {
    const facts = factsText(failure);
    const bytes = failure.originElementBytes;
    if (failure.fannedOut || !bytes || bytes.length < LARGE_BYTES) {
      const { id, json, origin, size } = encoder.encode(failure);
      return { id, json, facts, originKey: origin?.key ?? "", origin: origin?.json ?? "", size };
    }
    const { id, json, size } = encoder.encode(reviseFailure(failure, { originElementBytes: null }));
    const origin = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    return { id, json, facts, originKey: RAW_ORIGIN + sha256(bytes), origin, size: size + bytes.length };
  };
}

/** A letter whose origin's bytes are made on the server, in place of those that it has. */
export function letterWithoutOrigin(failure: Failure): StoredLetter {
  const bare = reviseFailure(failure, {
    originElementBytes: null,
    inputElementBytes: null,
    inputElementCoder: null,
  });
  const { id } = failure;
  const json = JSON.stringify(bare);
  return { id, json, facts: factsText(failure), originKey: RAW_ORIGIN + id, origin: "", size: json.length };
}

/** Letters as `letter_storer` reads them. An origin that was just given is left out. */
export function letterArguments(letters: readonly StoredLetter[]): Argument[] {
  const args: Argument[] = [];
  let lastKey = "";
  for (const { id, json, facts, originKey, origin } of letters) {
    args.push(id, json, facts, originKey, originKey === lastKey ? "" : origin);
    lastKey = originKey;
  }
  return args;
}

/** A change as `make_change` reads it. */
export function changeArguments(remove: QueueChange["remove"], add: readonly StoredLetter[]): Argument[] {
  return ([remove.length, add.length] as Argument[]).concat(remove, letterArguments(add));
}

/** Gives failures back the origins that are stored apart from them. */
export class StoredOrigins {
  bytesRead = 0;
  readonly #fetch: (key: string) => Promise<Buffer | null>;
  readonly #shared = new OriginReader(async (key) => (await this.#fetch(key))?.toString());

  constructor(fetch: (key: string) => Promise<Buffer | null>) {
    this.#fetch = async (key) => {
      const stored = await fetch(key);
      this.bytesRead += stored?.length ?? 0;
      return stored;
    };
  }

  async restore(failure: Failure, key: string): Promise<Failure> {
    const bytes = key.startsWith(RAW_ORIGIN) && (await this.#fetch(key));
    if (!bytes) return this.#shared.restore(failure, key);
    const originElementBytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    return reviseFailure(failure, { originElementBytes });
  }
}
