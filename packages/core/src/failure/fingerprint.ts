import type { RawError } from "./error-snapshot.ts";
import { dropJsonQuotation } from "../masking/masking.ts";

const READ_LIMIT = 1024;

// Quoted text, in which a colon ends nothing; a word with a digit or an @ in it; a long run of hex digits; and
// all from the first colon or line end. An apostrophe inside a word opens no quote.
const VARIABLE =
  /'.'|"(?:\\.|[^"\\])*"?|\B'.*?(?:'\B|$)|`[^`]*`|“[^”]*”|(?<![\w.+@-])(?:[\w.+-]*[\d@][\w.+@-]*|[a-fA-F-]{12,}\b)|[:\r\n].*/gs;

// A run has few causes, and looking one up by its message's part is cheaper than hashing it.
const known = new Map<string, readonly [cause: readonly unknown[], fingerprint: string]>();

/** 64 bits, from two multiplicative hashes. Stored fingerprints are compared with new ones: do not change it. */
function hash(text: string): string {
  return [0x85ebca6b, 0xc2b2ae35]
    .map((factor) => {
      let half = factor;
      for (let i = 0; i < text.length; i++) {
        half = Math.imul(half ^ text.charCodeAt(i), factor);
        half ^= half >>> 15;
      }
      return (half >>> 0).toString(16).padStart(8, "0");
    })
    .join("");
}

/** Equal for failures of one cause. `custom` replaces the message's part. */
export function fingerprintOf(
  pipeline: string | null,
  step: string,
  error: RawError,
  custom?: string,
): string {
  const part =
    custom ?? dropJsonQuotation(error.message.slice(0, READ_LIMIT)).trimStart().replace(VARIABLE, "");
  const cause = [pipeline, step, error.type, error.code];
  const entry = known.get(part);
  if (entry?.[0].every((item, i) => item === cause[i])) return entry[1];

  // Without its items, a list leaves commas and spaces that would tell its length.
  const text = [...cause, part.replace(/[ ,]{2,}/g, " ")].join("\0");
  const fingerprint = hash(text.slice(0, 16 * READ_LIMIT));
  if (known.size >= 1000) known.clear();
  if (text.length < READ_LIMIT && error.message.length < READ_LIMIT) known.set(part, [cause, fingerprint]);
  return fingerprint;
}
