import type { FailureFields } from "./fields.ts";
import { hexOf } from "./id.ts";

/**
 * Eight hex digits that change with the masked texts of a failure's elements. Replay starts from bytes, so it must
 * notice when someone has changed only the text. Stored checks are compared with new ones: do not change it.
 */
export function textCheck({ inputElement, originElement, fannedOut }: FailureFields): string {
  let hash = 0;
  // A queue may store a shared origin apart.
  for (const text of [inputElement, (!fannedOut && originElement) || ""]) {
    // As a store of UTF-8 gives it back.
    const stored = text.toWellFormed();
    for (let at = 0; at < stored.length; at++)
      hash = Math.imul(hash ^ stored.charCodeAt(at), 0x9e3779b1) ^ (hash >>> 15);
    hash = Math.imul(hash + 1, 0x85ebca6b);
  }
  return hexOf(hash);
}
