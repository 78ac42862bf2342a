import type { Column } from "../rows/column.ts";
import { type EncodedRow, rowEncoder, SAFE_BYTES } from "../rows/row-encoder.ts";
import { RowTooLargeError } from "../rows/row-error.ts";
import { withoutErrorChain } from "./details.ts";
import { type FailureColumn, failureFields } from "./schema.ts";
import type { FailureValues } from "./to-row.ts";

type Element = "input" | "origin";

/** In UTF-16 units. Every text column at this length still fits in one row. */
const SHORT_TEXT = 100_000;
const NO_COLUMNS = "the BigQuery table has no columns for them";
const TOO_LARGE = "the failure was too large for a BigQuery row";

/** Encodes failures for the columns that a table has, leaving out as little as will make a row fit. */
export function failureEncoder(
  columns: readonly Column[],
  matched: ReadonlyMap<FailureColumn, Column>,
  encodedElements: boolean,
): (row: FailureValues) => EncodedRow {
  const encodeRow = rowEncoder(columns);
  const targets = Array.from(matched, ([name, column]) => ({ name, column, nothing: nothingFor(column) }));
  const notes = matched.has("encoding_error") ? "encoding_error" : "stack_trace";
  const homeless = (["input", "origin"] as const).filter(
    (element) => !matched.has(`${element}_element_bytes`) || !matched.has(`${element}_element_coder`),
  );

  const takesValuesAsTheyAre = failureFields(encodedElements).every(({ name, mode }) => {
    const column = matched.get(name);
    return column?.name === name && column.required === (mode === "REQUIRED");
  });

  function encode(values: FailureValues): EncodedRow {
    if (takesValuesAsTheyAre) return encodeRow(values);
    const row: Record<string, unknown> = {};
    for (const { name, column, nothing } of targets) {
      const value = values[name] ?? nothing;
      if (value !== undefined) row[column.name] = value;
    }
    return encodeRow(row);
  }

  function withNote(values: FailureValues, note: string): FailureValues {
    return { ...values, [notes]: values[notes] ? `${values[notes]}\n${note}` : note };
  }

  /** Bytes go whole, since cut ones cannot be replayed. */
  function without(values: FailureValues, elements: readonly Element[], why: string): FailureValues {
    for (const element of elements) {
      if (!values[`${element}_element_bytes`]) continue;
      const rest = { ...values, [`${element}_element_bytes`]: null, [`${element}_element_coder`]: null };
      values = withNote(rest, `The ${element} has no bytes: ${why}.`);
    }
    return values;
  }

  function encodeIfFits(values: FailureValues, limit = SAFE_BYTES): EncodedRow | undefined {
    try {
      const row = encode(values);
      return row.bytes.length <= limit ? row : undefined;
    } catch (error) {
      if (error instanceof RowTooLargeError) return undefined;
      throw error;
    }
  }

  function encodeSmaller(values: FailureValues): EncodedRow {
    // First to go are the bytes that replay would not start from.
    const [spare, needed] = values.fanned_out
      ? (["origin", "input"] as const)
      : (["input", "origin"] as const);
    const bare = without(values, [spare, needed], TOO_LARGE);
    return (
      encodeIfFits(without(values, [spare], TOO_LARGE)) ??
      encodeIfFits(without(values, [needed], TOO_LARGE)) ??
      encodeIfFits(bare) ??
      encode(withNote(shortened(bare), `Text was cut: ${TOO_LARGE}.`))
    );
  }

  return (whole) => {
    const values = encodedElements ? without(whole, homeless, NO_COLUMNS) : whole;
    const row = encodeIfFits(values, Infinity) ?? encodeSmaller(values);
    return row.bytes.length <= SAFE_BYTES ? row : { ...row, smaller: () => encodeSmaller(values) };
  };
}

/** What a column gets when the failure has nothing for it. */
function nothingFor({ required, hasDefault, type }: Column): unknown {
  if (!required) return hasDefault ? null : undefined;
  if (type === "BYTES") return new Uint8Array();
  return type === "JSON" ? "null" : "";
}

function shortened(values: FailureValues): FailureValues {
  const entries = Object.entries(values).map(([name, value]) => {
    if (typeof value !== "string" || value.length <= SHORT_TEXT) return [name, value];
    // Cut JSON could not be read back.
    if (name === "context") return [name, null];
    if (name === "exception_details") return [name, withoutErrorChain(value)];
    return [name, `${value.slice(0, SHORT_TEXT).toWellFormed()}…[truncated]`];
  });
  return Object.fromEntries(entries) as FailureValues;
}
