import type { BeamCoder } from "./beam-coder.ts";
import { iterable, kv, map, nullable } from "./container-coders.ts";
import { type Row, type RowSchema, row } from "./row-coder.ts";
import {
  bool,
  bytes,
  double,
  float,
  int8,
  int16,
  stringUtf8,
  varBigInt,
  varInt,
  varInt32,
} from "./scalar-coders.ts";

/** The type of {@link beamCoders}. */
export interface BeamCoders {
  /** `beam:coder:bytes:v1`. */
  readonly bytes: BeamCoder<Uint8Array>;
  /** `beam:coder:string_utf8:v1`. */
  readonly stringUtf8: BeamCoder<string>;
  /** `beam:coder:varint:v1`, a 64-bit integer. Decodes to a number where that is exact, else to a bigint. */
  readonly varInt: BeamCoder<number | bigint>;
  /** The bytes of `varInt`, always decoded to a bigint. */
  readonly varBigInt: BeamCoder<bigint>;
  /** Java's `VarIntCoder` and a schema's `INT32`, whose negative numbers Python misreads: there, use `varInt`. */
  readonly varInt32: BeamCoder<number>;
  /** Java's `ByteCoder` and a schema's `BYTE`: -128 to 127. Python has no such field: there, use `varInt`. */
  readonly int8: BeamCoder<number>;
  /** Java's `BigEndianShortCoder` and a schema's `INT16`. */
  readonly int16: BeamCoder<number>;
  /** Java's `FloatCoder` and a schema's `FLOAT`. Refuses a number that it would round: use `Math.fround` first. */
  readonly float: BeamCoder<number>;
  /** `beam:coder:bool:v1`. */
  readonly bool: BeamCoder<boolean>;
  /** `beam:coder:double:v1`. */
  readonly double: BeamCoder<number>;
  /** `beam:coder:kv:v1`, over `[key, value]` pairs. */
  readonly kv: <K, V>(key: BeamCoder<K>, value: BeamCoder<V>) => BeamCoder<[K, V]>;
  /** `beam:coder:iterable:v1`, over arrays. */
  readonly iterable: <T>(item: BeamCoder<T>) => BeamCoder<T[]>;
  /** A map as a row's field holds it. */
  readonly map: <K, V>(key: BeamCoder<K>, value: BeamCoder<V>) => BeamCoder<Map<K, V>>;
  /** `beam:coder:nullable:v1`. In a row, it marks a nullable field. */
  readonly nullable: <T>(value: BeamCoder<T>) => BeamCoder<T | null>;
  /** `beam:coder:row:v1`, over objects: `row({ id: varInt, note: nullable(stringUtf8) })`. */
  readonly row: <Schema extends RowSchema>(schema: Schema) => BeamCoder<Row<Schema>>;
}

/**
 * Beam's standard coders, whose bytes a Java or Python job reads and writes too.
 *
 * @example
 * const bytes = beamCoders.kv(beamCoders.stringUtf8, beamCoders.varInt).encode(["ada", 300]);
 */
export const beamCoders: BeamCoders = {
  bytes,
  stringUtf8,
  varInt,
  varBigInt,
  varInt32,
  int8,
  int16,
  float,
  bool,
  double,
  kv,
  iterable,
  map,
  nullable,
  row,
};
