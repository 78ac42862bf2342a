import { createHash } from "node:crypto";
import { type Letter, LetterEncoder } from "@spillway/core/internal";

export function letterEncoder(): LetterEncoder {
  return new LetterEncoder((text) => createHash("sha256").update(text).digest("hex"));
}

/** Letters as the arguments of `burier`: each one's id, JSON and origin's key, and the origin unless it was just given. */
export function letterArguments(letters: readonly Letter[]): string[] {
  return letters.flatMap(({ id, json, origin }, at) => [
    id,
    json,
    origin?.key ?? "",
    origin && origin !== letters[at - 1]?.origin ? origin.json : "",
  ]);
}
