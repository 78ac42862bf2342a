import type { EncodedOutputs, Refusal } from "@spillway/core";
import { cellOf, textOf } from "./cell.ts";
import type { Column, Layout } from "./layout.ts";
import { LineBuffer } from "./line-buffer.ts";
import { RowError } from "./row-error.ts";

const PART_ROWS = 1024;
const PART_BYTES = 1024 * 1024;

/** The columns that a row's line has cells for, by their index in the layout. The others take their defaults. */
export type Shape = readonly number[];

/** Some rows of a batch, as lines of COPY. */
export interface Part {
  readonly lines: Uint8Array;
  /** Each row's index in its batch. */
  readonly indexes: readonly number[];
  readonly shapes: readonly Shape[];
  /** Each row's index in `shapes`. */
  readonly shapeOf: readonly number[];
}

/** The payload of a batch. */
export interface EncodedRows {
  readonly parts: readonly Part[];
  /** Given only in a replay. */
  readonly stale: readonly boolean[] | undefined;
}

export interface EncodedBatch extends EncodedOutputs {
  readonly payload: EncodedRows;
}

/** How to write the rows that have certain fields, in a certain order. */
interface Form {
  readonly fields: readonly string[];
  readonly shape: Shape;
  /** For each cell, its column and the index of its field, or -1 for NULL. */
  readonly cells: readonly { readonly column: Column; readonly field: number; readonly isNeeded: boolean }[];
}

/** Turns outputs into lines of COPY. It needs nothing but its arguments, so any thread can call it. */
export function encodeRows<T>(
  layout: Layout,
  outputs: readonly T[],
  toRow: ((output: T) => object) | undefined,
  stale: readonly boolean[] | undefined,
): EncodedBatch {
  const lines = new LineBuffer();
  const writer = new LineWriter(layout, lines);
  const refusals: Refusal[] = [];
  const parts: Part[] = [];
  for (let index = 0; index < outputs.length; ) {
    const [indexes, shapes, shapeOf] = [[] as number[], [] as Shape[], [] as number[]];
    for (; index < outputs.length && indexes.length < PART_ROWS && lines.length < PART_BYTES; index++) {
      const lineStart = lines.length;
      try {
        writer.write(toRow ? toRow(outputs[index]!) : outputs[index]);
      } catch (error) {
        lines.length = lineStart;
        refusals.push({ index, error });
        continue;
      }
      const known = shapes.indexOf(writer.shape);
      shapeOf.push(known < 0 ? shapes.push(writer.shape) - 1 : known);
      indexes.push(index);
    }
    if (indexes.length > 0) parts.push({ lines: lines.take(), indexes, shapes, shapeOf });
  }
  return {
    payload: { parts, stale },
    size: parts.reduce((sum, { lines }) => sum + lines.length, 0),
    refusals,
  };
}

class LineWriter {
  readonly #layout: Layout;
  readonly #lines: LineBuffer;
  readonly #forms = new Map<string, Form>();
  readonly #shapes = new Map<string, Shape>();
  readonly #values: unknown[] = [];
  #form: Form = { fields: [], shape: [], cells: [] };

  constructor(layout: Layout, lines: LineBuffer) {
    this.#lines = lines;
    this.#layout = layout;
  }

  /** That of the last line. Equal shapes are the same array. */
  get shape(): Shape {
    return this.#form.shape;
  }

  write(row: unknown): void {
    if (typeof row !== "object" || row === null || Symbol.iterator in row) throw notARow();
    const values = this.#values;
    const { fields } = this.#form;
    let count = 0;
    // Most rows have the fields of the row before.
    let isAlike = true;
    for (const field in row) {
      const value = (row as Record<string, unknown>)[field];
      if (value === undefined) continue;
      if (fields[count] !== field) isAlike = false;
      values[count++] = value;
    }
    if (count === 0) throw notARow();
    if (!isAlike || count !== fields.length) this.#form = this.#formOf(row as Record<string, unknown>);

    const { cells } = this.#form;
    const lines = this.#lines;
    for (let at = 0; at < cells.length; at++) {
      const { column, field, isNeeded } = cells[at]!;
      const text = field < 0 ? null : textOf(values[field], column);
      if (text === null) {
        if (isNeeded) throw noVersion(column.name);
        lines.addNull();
      } else if (!lines.addIfPlain(text)) lines.add(cellOf(text, column));
    }
    lines.endLine();
  }

  #formOf(row: Record<string, unknown>): Form {
    const fields: string[] = [];
    for (const field in row) if (row[field] !== undefined) fields.push(field);
    const id = JSON.stringify(fields);
    return this.#forms.get(id) ?? this.#forms.set(id, this.#newForm(fields)).get(id)!;
  }

  #newForm(fields: readonly string[]): Form {
    const { columns, key, version } = this.#layout;
    for (const field of fields) checkField(this.#layout, field);
    if (version !== null && !fields.includes(version)) throw noVersion(version);
    // NULL in place of a missing field makes more rows alike. In an upsert it would wipe what is stored.
    const listed = columns.flatMap(({ name, defaultsToNull, barred }, index) =>
      fields.includes(name) || (defaultsToNull && !barred && key.length === 0) ? index : [],
    );
    const shape = this.#shapes.get(listed.join()) ?? listed;
    this.#shapes.set(listed.join(), shape);
    const cells = shape.map((index) => {
      const column = columns[index]!;
      return { column, field: fields.indexOf(column.name), isNeeded: column.name === version };
    });
    return { fields, shape, cells };
  }
}

function checkField({ name: table, columns }: Layout, field: string): void {
  const column = columns.find(({ name }) => name === field);
  const refuse = (code: string, why: string): never => {
    throw new RowError(code, `The row has a field "${field}", and ${why}`, { column: field });
  };
  if (!column) {
    const near = columns.find(({ name }) => name.toLowerCase() === field.trim().toLowerCase());
    const hint = near ? `. Rename it to "${near.name}" with toRow` : "";
    refuse("42703", `the table "${table}" has no such column${hint}`);
  } else if (column.barred === "generated")
    refuse("428C9", `the table "${table}" generates that column itself`);
  else if (column.barred) refuse("42501", `this role may not insert that column of the table "${table}"`);
}

function notARow(): RowError {
  return new RowError(
    "42804",
    "A row must be an object with a field for each column that it sets. Give the sink a toRow",
  );
}

function noVersion(column: string): RowError {
  return new RowError("23502", `The row has no "${column}", which is its version`, { column });
}
