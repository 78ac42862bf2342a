import { type Separator, splitCells } from "./cells.ts";

/** What it takes to parse a row. */
export interface Columns extends Separator {
  readonly names: readonly string[];
  /** How many cells a row has. Those past the names are padding, and must be empty. */
  readonly width: number;
}

type RowParser = (text: string) => Record<string, string>;

const parsers = new WeakMap<Columns, RowParser>();

/** Makes an object of a row's text, or throws. No message quotes a cell, which may be a password. */
export function rowParser(columns: Columns): RowParser {
  const parser = parsers.get(columns) ?? newRowParser(columns);
  parsers.set(columns, parser);
  return parser;
}

function newRowParser(columns: Columns): RowParser {
  const { names, width } = columns;
  // A copy of this has every field as its own, even one named `__proto__`.
  const blank: Record<string, string> = Object.fromEntries(names.map((name) => [name, ""]));
  return (text) => {
    const cells = splitCells(text, columns);
    if (!Array.isArray(cells)) throw new SyntaxError(cells.flaw);
    if (cells.length !== width) {
      const comparison = cells.length < width ? "few" : "many";
      throw new RangeError(
        `The row has too ${comparison} cells: ${cells.length} where the header has ${width}.`,
      );
    }
    for (let index = names.length; index < width; index++) {
      if (cells[index] !== "")
        throw new RangeError(`Cell ${index + 1} has a value, but the header has no name for it.`);
    }
    if (cells[0] === names[0] && names.length > 1 && names.every((name, index) => name === cells[index])) {
      throw new RangeError("The row repeats the header.");
    }
    const row = { ...blank };
    for (let index = 0; index < names.length; index++) row[names[index] as string] = cells[index] as string;
    return row;
  };
}
