import type { Type } from "avsc";
import type { Coder } from "./coder.ts";

/** Options of {@link avroCoder}. */
export interface AvroCoderOptions {
  /** Older types that stored failures may have been written with. Each must be readable as the current type. */
  readonly previous?: readonly Type[];
}

/** Single-object encoding: these two bytes, the writer schema's fingerprint in little-endian order, the value. */
const MARKER = 0xc301;
const HEADER_LENGTH = 10;
/** Both the seed and the polynomial of CRC-64-AVRO. */
const EMPTY_FINGERPRINT = 0xc15d213aa4d7a795n;

/**
 * Elements of an avsc type, in Avro's single-object encoding. The bytes name the schema that wrote them, so those
 * of a `previous` type are read by Avro's resolution rules and those of any other are refused, never misread.
 *
 * @example
 * orders.setCoder(avroCoder(avro.Type.forSchema(orderSchema)));
 */
export function avroCoder<T = unknown>(type: Type, { previous = [] }: AvroCoderOptions = {}): Coder<T> {
  if (![type, ...previous].every((each) => typeof each?.createResolver === "function")) {
    throw new TypeError(
      "avroCoder takes avsc types. Make one from a schema with avro.Type.forSchema(schema).",
    );
  }
  const header = Buffer.alloc(HEADER_LENGTH);
  header.writeUInt16BE(MARKER);
  header.writeBigUInt64LE(fingerprint(type), 2);
  const resolvers = new Map([
    ...previous.map((older, index) => [fingerprint(older), resolver(type, older, index)] as const),
    [fingerprint(type), undefined],
  ]);

  return {
    // No part of the schema, not even the record's name: any of it may change before the replay.
    name: "avro",
    fillsDefaults: true,
    encode(value) {
      // avsc's own message would quote the value, which may be huge or secret.
      if (!type.isValid(value)) type.isValid(value, { errorHook: refuseField });
      return Buffer.concat([header, type.toBuffer(value)]);
    },
    decode(bytes) {
      const buffer = Buffer.from(bytes);
      if (buffer.length < HEADER_LENGTH || buffer.readUInt16BE() !== MARKER) {
        throw new TypeError("The bytes are not in Avro's single-object encoding: its header is missing.");
      }
      const writer = buffer.readBigUInt64LE(2);
      if (!resolvers.has(writer)) {
        throw new TypeError(
          `No Avro schema matches the fingerprint ${writer.toString(16).padStart(16, "0")} of these bytes. ` +
            "Add the type that wrote them to avroCoder(type, { previous }).",
        );
      }
      return type.fromBuffer(buffer.subarray(HEADER_LENGTH), resolvers.get(writer)) as T;
    },
  };
}

/** CRC-64-AVRO of the parsing canonical form, which is what `schema()` gives. */
function fingerprint(type: Type): bigint {
  let crc = EMPTY_FINGERPRINT;
  for (const byte of Buffer.from(JSON.stringify(type.schema()))) {
    crc ^= BigInt(byte);
    for (let bit = 0; bit < 8; bit++) crc = (crc >> 1n) ^ (crc & 1n ? EMPTY_FINGERPRINT : 0n);
  }
  return crc;
}

function resolver(type: Type, older: Type, index: number): ReturnType<Type["createResolver"]> {
  try {
    return type.createResolver(older);
  } catch (cause) {
    throw new TypeError(
      `avroCoder cannot read previous[${index}] as the current type: ${(cause as Error).message}. ` +
        "Give each new field a default, and each renamed one an alias.",
      { cause },
    );
  }
}

function refuseField(path: string[], _value: unknown, type: Type): never {
  throw new TypeError(
    `${["element", ...path].join(".")} is not a valid Avro ${type.name ?? type.typeName}. ` +
      "Set the coder after the step that makes elements fit its schema",
  );
}
