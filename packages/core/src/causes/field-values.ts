import { isObject } from "../coders/plain-data.ts";
import { lenientText } from "../coders/utf8-coder.ts";

/** How many of an element's values are read, outer ones first, and how much of a line. */
const VALUE_LIMIT = 256;
const LINE_LIMIT = 4096;

/** A field of a line of JSON, CSV or `key=value` pairs. The last group is set if it is a key. */
const FIELD = /(?:"([^"\\]*(?:\\.[^"\\]*)*)"|([^",;|\t\n:=&{}[\]]+))( ?[:=])?/g;

/** The strings and numbers that an element holds, as text. A line also gives its fields. Never throws. */
export function fieldValues(element: unknown): string[] {
  const values: string[] = [];
  try {
    if (element instanceof Uint8Array) addFields(lenientText(element.subarray(0, LINE_LIMIT)), values);
    else if (typeof element === "string") addFields(element.slice(0, LINE_LIMIT), values);
    else addValues(element, values);
  } catch {
    // A getter threw. The values before it still count.
  }
  return values;
}

function addFields(line: string, values: string[]): void {
  values.push(line);
  FIELD.lastIndex = 0;
  for (let field; values.length < VALUE_LIMIT && (field = FIELD.exec(line)); ) {
    if (!field[3]) values.push((field[1] ?? field[2]!).trim());
  }
}

function addValues(element: unknown, values: string[]): void {
  const pending = [element];
  for (const value of pending) {
    if (typeof value === "string") values.push(value.trim());
    else if (typeof value === "number" || value instanceof String) values.push(String(value));
    else if (isObject(value) && !ArrayBuffer.isView(value) && pending.length < VALUE_LIMIT) {
      const isCollection = Array.isArray(value) || value instanceof Map || value instanceof Set;
      for (const child of isCollection ? value.values() : Object.values(value)) {
        if (pending.push(child) >= VALUE_LIMIT) break;
      }
    }
  }
}
