import { isAscii, isUtf8 } from "node:buffer";
import type { SourceRecord } from "@spillway/core";
import { type Format, MAX_RECORD_BYTES } from "../formats/format.ts";
import { FORMATS } from "../formats/formats.ts";
import { endOf, recordCount } from "./block-places.ts";
import { FileRecord, type Provenance } from "./file-record.ts";

/** Few enough to be garbage before they are moved to the old heap, which would then grow. */
const BATCH_RECORDS = 256;

/** The records of a block from `start` up to `count`, in batches. `bytes` are those of its raw text. */
export function* parseBlock(
  from: Provenance,
  bytes: Buffer,
  start = 0,
  count: number = recordCount(from.block),
): Generator<SourceRecord<unknown>[], void> {
  const { block } = from;
  const format = FORMATS[from.reading.format];
  const parse = block.oversizedAt === undefined ? format.parser(block.layout) : refuseSize(format);
  const decode = decoder(block.raw, bytes.subarray(0, endOf(block, count - 1)), format);
  for (let first = start; first < count; first += BATCH_RECORDS) {
    yield parseBatch(from, first, Math.min(count, first + BATCH_RECORDS), decode, parse);
  }
}

function parseBatch(
  from: Provenance,
  first: number,
  end: number,
  decode: (start: number, end: number) => string,
  parse: (text: string) => unknown,
): FileRecord[] {
  const { spans } = from.block;
  const batch: FileRecord[] = [];
  for (let index = first; index < end; index++) {
    const record = new FileRecord(from, index);
    try {
      record.value = parse(decode(spans[index * 2] as number, spans[index * 2 + 1] as number));
    } catch (error) {
      record.error = error;
    }
    batch.push(record);
  }
  return batch;
}

/** A slice of the raw text is quickest, but a value that held one would keep the whole block alive. */
function decoder(
  raw: string,
  bytes: Buffer,
  { noun, copiesText }: Format,
): (start: number, end: number) => string {
  if (copiesText && isAscii(bytes)) return (start, end) => raw.slice(start, end);
  const isValid = isUtf8(bytes);
  return (start, end) => {
    if (isValid || isUtf8(bytes.subarray(start, end))) return bytes.toString(undefined, start, end);
    const advice = "Save the file as UTF-8, or pass `encoding` (--encoding), such as windows-1252.";
    throw new TypeError(`The ${noun} is not valid UTF-8. ${advice}`);
  };
}

function refuseSize({ noun }: Format): () => never {
  return () => {
    const advice = "Check that the file is in the format that it is read as.";
    throw new RangeError(`The ${noun} is over ${MAX_RECORD_BYTES / 1024 / 1024} MiB. ${advice}`);
  };
}
