import type { Coder, ContextValues, Position } from "@spillway/core";
import type { Keeping, Layout, Reading } from "../formats/format.ts";
import { FORMATS } from "../formats/formats.ts";
import { bytesOf } from "../formats/raw-text.ts";
import { lineFinder, rawRecord } from "./block-places.ts";
import type { Block } from "./cut-blocks.ts";

/** What only a file can tell about the records of a block, each by its index there. */
export interface Tracking {
  /** `number` is the record's line or, in a JSON array, its index. */
  id(index: number, number: number): string | undefined;
  position(index: number): Position | undefined;
  locator(index: number, line: number): string | undefined;
}

/** A block, and where it came from. Its records share it. */
export class Provenance {
  readonly block: Block;
  readonly name: string;
  readonly reading: Reading;
  /** How many of the file's records come before the block. */
  readonly before: number;
  readonly tracking: Tracking | undefined;
  readonly lineOf: (index: number) => number;

  constructor(block: Block, from: { name: string; reading: Reading }, before: number, tracking?: Tracking) {
    this.block = block;
    this.name = from.name;
    this.reading = from.reading;
    this.before = before;
    this.tracking = tracking;
    this.lineOf = lineFinder(block);
  }
}

/** A record of a file or stream. All but its value is worked out when asked for, which for most records is never. */
export class FileRecord {
  declare value: unknown;
  declare error: unknown;
  readonly #from: Provenance;
  readonly #index: number;

  constructor(from: Provenance, index: number) {
    this.#from = from;
    this.#index = index;
  }

  get context(): ContextValues {
    const { name: file, reading, before, lineOf } = this.#from;
    const line = lineOf(this.#index);
    return reading.format === "json" ? { file, line, index: before + this.#index } : { file, line };
  }

  get id(): string | undefined {
    const { tracking, reading, before, lineOf } = this.#from;
    return tracking?.id(this.#index, reading.format === "json" ? before + this.#index : lineOf(this.#index));
  }

  get position(): Position | undefined {
    return this.#from.tracking?.position(this.#index);
  }

  get locator(): string | undefined {
    const { tracking, block, lineOf } = this.#from;
    return block.oversizedAt === undefined ? tracking?.locator(this.#index, lineOf(this.#index)) : undefined;
  }

  get bytes(): Uint8Array | undefined {
    const keeping = this.#keeping();
    if (!keeping) return undefined;
    const { block } = this.#from;
    const bytes = bytesOf(rawRecord(block, this.#index));
    // A small Buffer is a view of a pool that holds other records too.
    return new Uint8Array(keeping.pack?.(bytes, block.layout) ?? bytes);
  }

  get coder(): Coder<unknown> | undefined {
    return this.#keeping()?.coder;
  }

  get fieldNames(): readonly string[] | undefined {
    return this.#from.block.layout.names;
  }

  #keeping(): Keeping<Layout> | undefined {
    const { block, reading } = this.#from;
    return block.oversizedAt === undefined ? FORMATS[reading.format].keep("error" in this) : undefined;
  }
}
