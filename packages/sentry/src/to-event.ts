import { errorChain } from "@spillway/core/adapter";
import type { Sample } from "./sampler.ts";
import type { SentryEvent, StackParser } from "./sdk.ts";
import { shorten } from "./shorten.ts";
import { toExceptions } from "./to-exceptions.ts";
import { toTags } from "./to-tags.ts";

const EXTRA_BYTES = 15_000;

interface EventOptions {
  readonly level: SentryEvent["level"];
  readonly includeElements: boolean;
  readonly parseStack: StackParser;
}

/** One failure always has one event id, so Sentry drops a repeat. An id of another form is hashed with FNV-1a. */
function eventId(failureId: string): string {
  if (/^[\da-f]{32}$/.test(failureId)) return failureId;
  let hash = 0x6c62272e07bb014262b821756295c58dn;
  for (const byte of new TextEncoder().encode(failureId)) {
    hash = BigInt.asUintN(128, (hash ^ BigInt(byte)) * 0x1000000000000000000013bn);
  }
  return hash.toString(16).padStart(32, "0");
}

/** Builds an event from a failure's masked text alone, never from its bytes or its live exception. */
export function toEvent(
  { failure, heldBack, mixed }: Sample,
  { level, includeElements, parseStack }: EventOptions,
): SentryEvent {
  const error = errorChain(failure);
  const values = toExceptions(error, parseStack);
  const extra = {
    code: error.code?.toString(),
    // Another language's trace gives no frames, and goes as text.
    stackTrace: !values.at(-1)?.stacktrace && failure.stackTrace.includes("\n") && failure.stackTrace,
    inputElement: includeElements && failure.inputElement,
    originElement: includeElements && failure.originElement,
  };
  return {
    event_id: eventId(failure.id),
    timestamp: failure.timestamp.getTime() / 1000,
    level,
    // A count over several causes must not be added to the issue of one.
    fingerprint: ["spillway", mixed && heldBack ? "many causes" : failure.fingerprint],
    exception: { values },
    tags: toTags(
      {
        failure_id: failure.id,
        ...(failure.job !== null && { job: failure.job }),
        pipeline: failure.pipeline,
        step: failure.pipelineStep,
        attempts: failure.attempts,
        held_back: heldBack || null,
      },
      failure.context,
    ),
    extra: Object.fromEntries(
      Object.entries(extra).flatMap(([key, text]) =>
        typeof text === "string" ? [[key, shorten(text, EXTRA_BYTES)]] : [],
      ),
    ),
  };
}
