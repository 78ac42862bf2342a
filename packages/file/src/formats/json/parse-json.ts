import { jsonTextCoder } from "@spillway/core";
import { parseJsonText } from "@spillway/core/internal";
import type { Keeping } from "../format.ts";

export function parseJson(text: string): unknown {
  try {
    return parseJsonText(text);
  } catch (error) {
    const { name, message } = error as Error;
    if (name !== "SyntaxError") throw error;
    // These messages quote the text, often a value without the key by which it would be masked.
    const quotes = message.endsWith("is not valid JSON");
    // A new one in any case, since V8's own keeps the text alive, and with it the block that it is a slice of.
    const problem = new SyntaxError(
      quotes ? "Unexpected token in JSON, such as NaN, a comment or text without quotes" : message,
    );
    // Its frames are only this reader's, and writing them out is half of what its failure costs.
    problem.stack = `${name}: ${problem.message}`;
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
