import { errorMessage, toJsonText } from "@spillway/core/adapter";
import { escapeCell } from "../copy-text.ts";
import type { Column } from "./layout.ts";
import { RowError } from "./row-error.ts";
import { dateText, timeProblem } from "./times.ts";

const DECIMAL = /^\s*[+-]?(\d*)\.?(\d*)(?:e([+-]?\d+))?\s*$/i;

/** A value as Postgres reads it. Throws a `RowError` where that would store something else without a word. */
export function textOf(value: unknown, column: Column): string | null {
  if (value === null || (value === "" && (column.kind !== "text" || column.isArray))) return null;
  if (!column.isArray || typeof value === "string") return valueText(value, column);
  if (Array.isArray(value)) return arrayText(value, column);
  throw misfit(column, "42804", "the value is not an array");
}

/** A value's text as a cell of COPY. */
export function cellOf(text: string, column: Column): string {
  if (text.includes("\0"))
    throw misfit(column, "22021", "the text holds a NUL character, which Postgres cannot store");
  if (!text.isWellFormed())
    throw misfit(column, "22021", "the text holds a lone surrogate, half of a character");
  return escapeCell(text);
}

/** The error for a value that its column cannot hold. `why` must not quote the value. */
export function misfit({ name, type }: Column, code: string, why: string, detail?: string): RowError {
  return new RowError(code, `The column "${name}" (${type}) cannot take its value: ${why}`, {
    column: name,
    detail,
  });
}

function arrayText(values: readonly unknown[], column: Column, depth = 1): string {
  if (depth > 6) throw misfit(column, "54000", "an array has at most six dimensions");
  const element = { ...column, isArray: false };
  const texts = Array.from(values, (value) => {
    if (value === null || value === undefined) return "NULL";
    if (Array.isArray(value) && column.kind !== "json") return arrayText(value, column, depth + 1);
    return `"${valueText(value, element).replace(/["\\]/g, "\\$&")}"`;
  });
  return `{${texts.join()}}`;
}

function valueText(value: unknown, column: Column): string {
  if (typeof value === "string") return column.isArray ? value : checkedText(value, column);
  if (column.kind === "json") return jsonText(value, column);
  if (typeof value === "number") return numberText(value, column);
  if (typeof value === "boolean" || typeof value === "bigint") return checkedText(String(value), column);
  if (value instanceof Uint8Array) {
    if (column.kind !== "bytes") throw misfit(column, "42804", "bytes go only into a bytea");
    return `\\x${Buffer.from(value.buffer, value.byteOffset, value.length).toString("hex")}`;
  }
  if (value instanceof Date) {
    if (Number.isNaN(value.getTime())) throw misfit(column, "22007", "the Date is invalid");
    const text = dateText(value, column.kind);
    if (text === undefined) throw misfit(column, "22007", "the Date has a time of day, which would be lost");
    return text;
  }
  // Such as an interval that pg has read, a Decimal or a Temporal.Instant.
  const { toPostgres, toJSON } = value as { toPostgres?: unknown; toJSON?: unknown };
  const convert = toPostgres ?? toJSON;
  const own: unknown = typeof convert === "function" ? convert.call(value) : undefined;
  return checkedText(typeof own === "string" ? own : jsonText(value, column), column);
}

function jsonText(value: unknown, column: Column): string {
  try {
    return toJsonText(value);
  } catch (error) {
    throw misfit(column, "22P02", "JSON would lose part of it", errorMessage(error));
  }
}

function numberText(value: number, column: Column): string {
  if (Number.isSafeInteger(value)) return checkedText(Object.is(value, -0) ? "-0" : String(value), column);
  if (column.kind === "integer" && Number.isInteger(value)) {
    throw misfit(
      column,
      "22003",
      "a number this large may have lost digits. Give it as a bigint or a string",
    );
  }
  const text = String(value);
  if (column.kind !== "numeric" || column.limit === null) return checkedText(text, column);
  // Past 15 digits a double holds only the noise of its arithmetic, as in 0.1 + 0.2.
  return checkedText(isRounded(text, column.limit) ? value.toPrecision(15) : text, column);
}

function checkedText(text: string, column: Column): string {
  const { kind, limit } = column;
  if (kind === "text") {
    // Postgres refuses this itself, except that it cuts off spaces.
    if (limit !== null && text.length > limit && Array.from(text.slice(0, 2 * limit + 1)).length > limit) {
      throw misfit(column, "22001", `value too long for type ${column.type}`);
    }
  } else if (kind === "numeric") {
    if (limit !== null && isRounded(text, limit)) {
      throw misfit(column, "22003", "it has more decimals than the column keeps. Round it in a step");
    }
  } else if (kind === "date" || kind === "timestamp" || kind === "timestamptz") {
    const problem = timeProblem(text, kind);
    if (problem) throw misfit(column, "22007", problem);
  }
  return text;
}

/** Whether a decimal number has a digit other than 0 past `scale` decimals. */
function isRounded(text: string, scale: number): boolean {
  const point = text.indexOf(".");
  const decimals = point < 0 ? 0 : text.length - point - 1;
  if (decimals <= scale && !text.includes("-", 1)) return false;
  const [, whole = "", fraction = "", exponent = "0"] = (text.length < 2000 && DECIMAL.exec(text)) || [];
  return /[1-9]/.test((whole + fraction).slice(Math.max(0, whole.length + Number(exponent) + scale)));
}
