import { jsonTextCoder } from "@spillway/core";
import { parseJsonText } from "@spillway/core/internal";
import type { Keeping } from "../format.ts";

export function parseJson(text: string): unknown {
  try {
    return parseJsonText(text);
  } catch (error) {
    // These messages quote the text, often a value without the key by which it would be masked.
    const quotes = (error as Error).message.endsWith("is not valid JSON");
    const problem = quotes
      ? new SyntaxError("Unexpected token in JSON, such as NaN, a comment or text without quotes")
      : (error as Error);
    // Its frames are only this reader's, and writing them out is half of what its failure costs.
    problem.stack = `${problem.name}: ${problem.message}`;
    throw problem;
  }
}

export const keepJson = (): Keeping<unknown> => ({ coder: jsonTextCoder });

/** The value of some text, or `undefined` if it is not JSON. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const isJsonObject = (value: unknown): boolean =>
  typeof value === "object" && value !== null && !Array.isArray(value);
