import { createHash } from "node:crypto";
import type { Failure } from "@spillway/core";
import { type Letter, LetterEncoder } from "@spillway/core/internal";

/** Failures as they are stored, and the JSON of the origins that they share, by key. */
export function toLetters(failures: readonly Failure[]): { letters: Letter[]; origins: Map<string, string> } {
  const encoder = new LetterEncoder((text) => createHash("sha256").update(text).digest("hex"));
  const letters = failures.map((failure) => encoder.encode(failure));
  return {
    letters,
    origins: new Map(letters.flatMap(({ origin }) => (origin ? [[origin.key, origin.json]] : []))),
  };
}

/** A text as a plain column shows it. Only a failure's record holds NUL and lone surrogates exactly. */
export const plainText = (text: string): string => text.toWellFormed().replaceAll("\0", "\ufffd");

/** A context for the column that queries search: each value is text, as a query compares them. */
export const contextJson = (context: object): string =>
  JSON.stringify(
    Object.fromEntries(
      Object.entries(context).map(([key, value]) => [plainText(key), plainText(String(value))]),
    ),
  );
