import { errorType, isError, read } from "./inspect.ts";
import { CUT, clip, MESSAGE_LIMIT, NAME_LIMIT, TRACE_LIMIT } from "./limits.ts";
import { cleanText, createMasker, type Masker } from "../masking/masking.ts";
import { print } from "./print.ts";
import type { Secrets } from "../masking/secrets.ts";

export { isError };

/** An error as masked, bounded data. */
export interface ErrorSnapshot {
  readonly type: string;
  readonly message: string;
  /** This error's own stack, without its code, causes or members. */
  readonly stack: string;
  readonly code?: string | number;
  readonly cause?: ErrorSnapshot;
  /** The first members of an `AggregateError`. */
  readonly errors?: readonly ErrorSnapshot[];
  /** Set where a cause or members were left out. */
  readonly truncated?: true;
}

/** What is known of a thrown value before masking: what the fingerprint is made of. */
export interface RawError {
  readonly type: string;
  readonly message: string;
  readonly code: string | number | undefined;
}

type Link = { -readonly [K in keyof ErrorSnapshot]: ErrorSnapshot[K] };

/** The most errors kept of one thrown value, causes and members included. */
export const LINK_LIMIT = 32;
const MEMBER_LIMIT = 10;
/** Loaders such as tsx run some modules from a URL that holds their whole source, secrets and all. */
const SOURCE_URL = /(?<=[( @])data:text\/javascript[,;]\S*/g;

/** Reads a thrown value's type, message and code, each once. */
export function readError(thrown: unknown, masker: Masker, secrets: Secrets): RawError {
  const isObject = typeof thrown === "object" && thrown !== null;
  const message = isObject ? read(thrown, "message") : thrown;
  const code = read(thrown, "code");
  return {
    type: isObject ? errorType(thrown) : thrown === null ? "null" : typeof thrown,
    message:
      typeof message === "string"
        ? message
        : print(masker, isError(thrown) ? (message ?? "") : thrown, secrets, MESSAGE_LIMIT),
    code: typeof code === "string" || Number.isFinite(code) ? (code as string | number) : undefined,
  };
}

/**
 * The message of whatever was thrown, bounded. Never throws. Pass it through `maskText` before storing it.
 *
 * @example
 * await write().catch((error) => console.error(errorMessage(error)));
 */
export function errorMessage(thrown: unknown): string {
  return clip(readError(thrown, createMasker(), new Map()).message, MESSAGE_LIMIT);
}

// A run fails in few places, and comparing with their frames is cheaper than masking or even hashing them.
const harmlessFrames: { masker: Masker; frames: string }[] = [];

/** Whether `frames` is a list of calls, and holds nothing to mask. */
function areHarmless(masker: Masker, frames: string): boolean {
  for (const known of harmlessFrames) if (known.frames === frames && known.masker === masker) return true;
  if (!/^(?:\n +at .*)*$/.test(frames) || cleanText(masker, frames, new Map(), TRACE_LIMIT) !== frames)
    return false;
  if (harmlessFrames.unshift({ masker, frames }) > 16) harmlessFrames.pop();
  return true;
}

/** V8 starts a stack with the message. Treating the two parts apart keeps the frames when the message is cut. */
function cleanStack(
  rawStack: unknown,
  rawMessage: string,
  { type, message }: Link,
  masker: Masker,
  secrets: Secrets,
): string {
  const heading = message ? `${type}: ${message}` : type;
  if (typeof rawStack !== "string" || !rawStack) return heading;
  const stack = rawStack.includes("data:") ? rawStack.replace(SOURCE_URL, "data:…") : rawStack;
  const start = stack.indexOf(": ") + 2;
  const end = start + rawMessage.length;
  if (rawMessage && start > 1 && start < 100 && stack.slice(start, end) === rawMessage) {
    const frames = stack.slice(end);
    if (message === rawMessage && stack.length < MESSAGE_LIMIT && areHarmless(masker, frames)) return stack;
    return clip(
      stack.slice(0, start) + message + cleanText(masker, frames, secrets, TRACE_LIMIT),
      TRACE_LIMIT,
    );
  }
  // Other engines give frames alone, and a message may have been changed since.
  const clean = cleanText(masker, stack, secrets, TRACE_LIMIT);
  return clean.includes(message.slice(0, 200)) ? clean : clip(`${heading}\n${clean}`, TRACE_LIMIT);
}

/** Copies what is kept of a thrown value, and of its causes and members. Never throws. */
export function snapshotError(
  thrown: unknown,
  raw: RawError,
  masker: Masker,
  secrets: Secrets,
  budget: { links: number; characters: number } = { links: LINK_LIMIT, characters: TRACE_LIMIT },
  parents: readonly unknown[] = [],
): ErrorSnapshot {
  const { type, code } = raw;
  const link: Link = {
    type: /^\w{1,64}$/.test(type) ? type : cleanText(masker, type, secrets, NAME_LIMIT),
    message: cleanText(masker, raw.message, secrets, MESSAGE_LIMIT),
    stack: "",
  };
  link.stack = cleanStack(read(thrown, "stack"), raw.message, link, masker, secrets);
  if (code !== undefined)
    link.code = typeof code === "string" ? cleanText(masker, code, secrets, NAME_LIMIT) : code;
  budget.links--;
  budget.characters -= Math.max(link.stack.length, link.message.length);

  const cause = read(thrown, "cause") ?? undefined;
  const members = read(thrown, "errors");
  if (cause === undefined && !members) return link;

  const path = [...parents, thrown];
  const follow = (next: unknown): ErrorSnapshot[] => {
    if (budget.links > 0 && budget.characters > 0 && !path.includes(next)) {
      return [snapshotError(next, readError(next, masker, secrets), masker, secrets, budget, path)];
    }
    link.truncated = true;
    return [];
  };
  if (cause !== undefined) for (const followed of follow(cause)) link.cause = followed;
  const count = read(members, "length");
  // Other errors have an `errors` list too, of data that is not kept.
  if (typeof count === "number" && (type === "AggregateError" || isError(read(members, "0")))) {
    const length = Math.min(count, MEMBER_LIMIT);
    link.errors = Array.from({ length }, (_, i) => follow(read(members, `${i}`))).flat();
    if (count > length) link.truncated = true;
  }
  return link;
}

/** The whole trace: an error's stack, then its code, members and causes. */
export function formatTrace({ stack, code, errors, cause, truncated }: ErrorSnapshot): string {
  let trace = stack;
  if (code !== undefined) trace += `\n    code: ${code}`;
  errors?.forEach((member, i) => (trace += `\nMember ${i + 1}: ${formatTrace(member)}`));
  if (cause) trace += `\nCaused by: ${formatTrace(cause)}`;
  return clip(truncated ? `${trace}\n${CUT}` : trace, TRACE_LIMIT);
}
