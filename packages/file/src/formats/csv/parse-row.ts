import { splitCells } from "./cells.ts";

/** What it takes to parse a row. */
export interface Columns {
  readonly delimiter: string;
  readonly names: readonly string[];
}

/** Makes an object of a row's text, or throws. No message quotes a cell, which may be a password. */
export function rowParser({ delimiter, names }: Columns): (text: string) => Record<string, string> {
  // A copy of this has every field as its own, even one named `__proto__`.
  const blank: Record<string, string> = Object.fromEntries(names.map((name) => [name, ""]));
  return (text) => {
    const cells = splitCells(text, delimiter);
    if (!Array.isArray(cells)) throw new SyntaxError(cells.flaw);
    if (cells.length !== names.length) {
      const comparison = cells.length < names.length ? "few" : "many";
      throw new RangeError(
        `The row has too ${comparison} cells: ${cells.length} where the header has ${names.length}.`,
      );
    }
    if (cells[0] === names[0] && cells.length > 1 && cells.every((cell, index) => cell === names[index])) {
      throw new RangeError("The row repeats the header.");
    }
    const row = { ...blank };
    for (let index = 0; index < names.length; index++) row[names[index] as string] = cells[index] as string;
    return row;
  };
}
