import { createHash } from "node:crypto";

/** A hash of some text, in `length` characters of six bits each. */
export function digest(length: number, text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, length);
}
