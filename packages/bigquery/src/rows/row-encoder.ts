import { errorMessage } from "@spillway/core/adapter";
import protobuf, { type Writer } from "protobufjs/minimal.js";
import type { Column } from "./column.ts";
import { BigQueryRowError, kindOf, RowTooLargeError, UnknownColumnError, wrongKind } from "./row-error.ts";
import { type Scalar, scalarFor } from "./scalars.ts";

/** BigQuery is sure to take a request under 10 MB. The rest is room for the descriptor. */
export const SAFE_BYTES = 9_000_000;
/** It may take one up to this size, so it is left to judge a row between the two. */
const MAX_ROW_BYTES = 20 * 1024 * 1024;

/** A row as it is sent. */
export interface EncodedRow {
  /** Gives a lesser row within {@link SAFE_BYTES}, to store if BigQuery turns this one down. */
  readonly smaller?: (() => EncodedRow) | undefined;
  readonly bytes: Uint8Array;
  /** Columns that have a default value, but that this row set to null or to an empty array. */
  readonly nulled: readonly string[] | undefined;
}

interface Slot {
  readonly column: Column;
  readonly path: string;
  readonly tag: number;
  readonly write: Scalar["write"];
}

type Values = Readonly<Record<string, unknown>>;
type RecordWriter = (writer: Writer, values: Values) => string[] | undefined;

const WIRE_TYPES: Readonly<Record<Scalar["protoType"], number>> = {
  TYPE_BOOL: 0,
  TYPE_INT32: 0,
  TYPE_INT64: 0,
  TYPE_DOUBLE: 1,
  TYPE_STRING: 2,
  TYPE_BYTES: 2,
};

/** Checks and encodes rows for these columns in one pass. It throws a `BigQueryRowError` that names the column. */
export function rowEncoder(columns: readonly Column[]): (row: unknown) => EncodedRow {
  const writeRow = recordWriter(columns, "");
  return (row) => {
    if (!isRecord(row)) {
      throw new BigQueryRowError(
        `A row must be an object with a property for each column, not ${kindOf(row)}. Convert it with toRow.`,
      );
    }
    const writer = protobuf.Writer.create();
    const nulled = writeRow(writer, row);
    if (writer.len > MAX_ROW_BYTES) {
      throw new RowTooLargeError(
        `The row is too large for BigQuery: it takes ${writer.len} bytes, and the limit is ${MAX_ROW_BYTES}.`,
      );
    }
    return { bytes: writer.finish(), nulled };
  };
}

function recordWriter(columns: readonly Column[], prefix: string): RecordWriter {
  const slots = columns.map((column, index) => toSlot(column, index + 1, prefix + column.name));
  const byName = new Map(slots.map((slot) => [slot.column.name, slot]));
  const byLowerName = new Map(slots.map((slot) => [slot.column.name.toLowerCase(), slot]));
  const needed = slots.filter(({ column }) => column.required && !column.hasDefault);

  /** BigQuery's column names ignore case, so two keys may mean one column. */
  function inOtherCase(key: string, keys: readonly string[], values: Values): Slot {
    const lower = key.toLowerCase();
    const slot = byLowerName.get(lower);
    if (!slot) {
      throw new UnknownColumnError(
        `The table has no column ${JSON.stringify(prefix + key)}. Add the column, or leave the property out.`,
      );
    }
    if (keys.some((other) => other !== key && other.toLowerCase() === lower && values[other] !== undefined)) {
      throw new BigQueryRowError(`Column ${slot.path} is given twice, by keys that differ only in case.`);
    }
    return slot;
  }

  /** A class may offer columns as getters, which are not among its keys. */
  function keysOf(values: Values): string[] {
    const keys = Object.keys(values);
    const prototype: unknown = Object.getPrototypeOf(values);
    if (prototype === Object.prototype || prototype === null) return keys;
    for (const name of inheritedNames(prototype)) {
      const isColumn = name !== "__proto__" && byLowerName.has(name.toLowerCase());
      if (isColumn && !keys.includes(name) && typeof values[name] !== "function") keys.push(name);
    }
    // One that keeps everything in private fields would be stored as NULLs.
    if (keys.length > 0 || Object.getPrototypeOf(prototype) === null) return keys;
    throw new BigQueryRowError(`No column can be read from ${kindOf(values)}. Convert it with toRow.`);
  }

  return (writer, values) => {
    const keys = keysOf(values);
    let missing = needed.length;
    let nulled: string[] | undefined;
    for (const key of keys) {
      const value = values[key];
      if (value === undefined) continue;
      const slot = byName.get(key) ?? inOtherCase(key, keys, values);
      const { column } = slot;
      if (value !== null) writeColumn(writer, slot, value);
      else if (column.required) throw noValueFor(slot);

      if (!column.hasDefault) missing -= Number(column.required);
      else if (value === null || (column.repeated && (value as unknown[]).length === 0)) {
        (nulled ??= []).push(column.name);
      }
    }
    if (missing > 0) {
      const given = keys.filter((key) => values[key] !== undefined).map((key) => key.toLowerCase());
      throw noValueFor(needed.find(({ column }) => !given.includes(column.name.toLowerCase()))!);
    }
    return nulled;
  };
}

/** The properties of a prototype and of its ancestors. */
function inheritedNames(prototype: unknown): string[] {
  if (prototype === null || prototype === Object.prototype) return [];
  return [...Object.getOwnPropertyNames(prototype), ...inheritedNames(Object.getPrototypeOf(prototype))];
}

function toSlot(column: Column, number: number, path: string): Slot {
  if (column.fields.length === 0) {
    const { protoType, write } = scalarFor(column);
    return { column, path, tag: (number << 3) | WIRE_TYPES[protoType], write };
  }
  const writeRecord = recordWriter(column.fields, `${path}.`);
  function write(writer: Writer, value: unknown): void {
    if (!isRecord(value)) throw wrongKind("an object", value);
    // The official client's BigQueryRange also carries its element type.
    const isRange = column.type === "RANGE" && "elementType" in value;
    writeRecord(writer.fork(), isRange ? { start: value.start, end: value.end } : value);
    writer.ldelim();
  }
  return { column, path, tag: (number << 3) | WIRE_TYPES.TYPE_BYTES, write };
}

function writeColumn(writer: Writer, { column, path, tag, write }: Slot, value: unknown): void {
  try {
    if (!column.repeated) return write(writer.uint32(tag), value);
    if (!Array.isArray(value)) throw wrongKind("an array", value);
    for (const member of value) {
      if (member === null || member === undefined) throw new TypeError(`an array cannot hold ${member}.`);
      write(writer.uint32(tag), member);
    }
  } catch (error) {
    if (error instanceof BigQueryRowError) throw error;
    throw new BigQueryRowError(`Column ${path} cannot take this value: ${errorMessage(error)}`);
  }
}

/** False of arrays, and of a Map, Date, promise and the like, whose data is not in their properties. */
function isRecord(value: unknown): value is Values {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function noValueFor({ path }: Slot): BigQueryRowError {
  return new BigQueryRowError(`Column ${path} is REQUIRED, but the row has no value for it.`);
}
