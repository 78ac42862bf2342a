import { LINK_LIMIT, type RawError } from "../failure/error-snapshot.ts";
import { hexOf } from "../failure/id.ts";
import { errorType, read } from "../failure/inspect.ts";
import { dropJsonQuotation } from "../masking/masking.ts";
import { fieldValues } from "./field-values.ts";
import { statusInMessage, statusProperty } from "./http-status.ts";
import { messageWords } from "./message-words.ts";

const READ_LIMIT = 1024;

/** What a fingerprint is made from. */
export interface Circumstances {
  readonly pipeline: string | null;
  readonly step: string;
  readonly error: RawError;
  /** What was thrown, for its status and its causes. */
  readonly thrown: unknown;
  /** The step's input. Where a message repeats its values, they are data. */
  readonly element: unknown;
  /** Replaces all that messages would give. */
  readonly custom?: string | undefined;
}

// A run has few causes, and looking one up by its words is cheaper than hashing it.
const known = new Map<string, readonly [labels: readonly unknown[], fingerprint: string]>();

/** 64 bits, from two multiplicative hashes. Stored fingerprints are compared with new ones: do not change it. */
function hash(text: string): string {
  return [0x85ebca6b, 0xc2b2ae35]
    .map((factor) => {
      let half = factor;
      for (let i = 0; i < text.length; i++) {
        half = Math.imul(half ^ text.charCodeAt(i), factor);
        half ^= half >>> 15;
      }
      return hexOf(half);
    })
    .join("");
}

/** The start of a message. It ends between words, or the cut would depend on the length of the data before it. */
function opening(message: unknown): string {
  if (typeof message !== "string") return "";
  const start = message.length > READ_LIMIT ? message.slice(0, READ_LIMIT).replace(/\w{1,64}$/, "") : message;
  return dropJsonQuotation(start);
}

/** The causes of an error, outermost first. An `AggregateError` without a code leads to its first member. */
function causesOf(error: unknown): unknown[] {
  const causes: unknown[] = [];
  while (causes.length < LINK_LIMIT) {
    const isAggregate = read(error, "name") === "AggregateError" && read(error, "code") === undefined;
    error = read(error, "cause") ?? (isAggregate ? read(read(error, "errors"), "0") : undefined);
    if (error === undefined || causes.includes(error)) break;
    causes.push(error);
  }
  return causes;
}

const messageOf = (error: unknown): string =>
  opening(typeof error === "string" ? error : read(error, "message"));

/** Equal for failures that need the same cure. Never throws. */
export function fingerprintOf({ pipeline, step, error, thrown, element, custom }: Circumstances): string {
  const values = custom === undefined ? fieldValues(element) : undefined;
  const message = opening(error.message);
  let words = values ? messageWords(message, values) : custom!;
  let status = statusProperty(thrown) ?? (values && statusInMessage(message, values));
  const labels: unknown[] = [pipeline, step, error.type, error.code];

  const causes = causesOf(thrown);
  let rootCode: unknown;
  for (const cause of causes) {
    status ??= statusProperty(cause) ?? (values && statusInMessage(messageOf(cause), values));
    const code = read(cause, "code");
    if (typeof code === "string" || typeof code === "number") rootCode = code;
  }
  if (causes.length > 0) {
    const root = causes.at(-1);
    labels.push(errorType(root), rootCode);
    // Only its words tell one root cause without a code from another.
    if (values && rootCode === undefined) words += `\n${messageWords(messageOf(root), values)}`;
  }
  if (status !== undefined) labels.push(status);
  return hashOnce(labels, words);
}

function hashOnce(labels: readonly unknown[], words: string): string {
  const entry = known.get(words);
  if (entry?.[0].length === labels.length && entry[0].every((item, i) => item === labels[i])) return entry[1];
  const text = [...labels, words].join("\0");
  const fingerprint = hash(text.slice(0, 16 * READ_LIMIT));
  if (known.size >= 1000) known.clear();
  // The key is the copy that joining made: a slice of a message would keep the whole alive.
  if (text.length < READ_LIMIT) known.set(text.slice(text.length - words.length), [labels, fingerprint]);
  return fingerprint;
}
