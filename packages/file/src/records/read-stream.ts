import { addAbortSignal, Readable } from "node:stream";
import type { SourceRecord } from "@spillway/core";
import { fileError } from "../file-error.ts";
import type { Reading } from "../formats/format.ts";
import { type Chunks, contentOf } from "../inputs/content.ts";
import { recordCount } from "./block-places.ts";
import { cutBlocks } from "./cut-blocks.ts";
import { Provenance } from "./file-record.ts";
import { parseBlock } from "./parse-block.ts";

/** The records of bytes that can be read only once. They have no ids, positions or locators. */
export async function* readStream(
  stream: Chunks,
  from: { readonly name: string; readonly reading: Reading },
  signal: AbortSignal | undefined,
): AsyncGenerator<SourceRecord<unknown>[], void> {
  try {
    if (signal && stream instanceof Readable) addAbortSignal(signal, stream);
    const content = (): Chunks => contentOf(stream, from.reading.encoding);
    let count = 0;
    for await (const { block, bytes } of cutBlocks(content, from.reading, { isLive: true })) {
      yield* parseBlock(new Provenance(block, from, count), bytes);
      count += recordCount(block);
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw fileError("read", from.name, error);
  }
}
