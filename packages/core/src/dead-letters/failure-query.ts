import type { FailureContext } from "../failure/context.ts";

/** Selects failures. A failure must match every field that is given. */
export interface FailureQuery {
  readonly ids?: readonly string[];
  /** The start of an id. */
  readonly idPrefix?: string;
  /** A job's name, or any of several. `null` stands for failures that belong to no job. */
  readonly job?: string | readonly (string | null)[];
  readonly pipeline?: string;
  readonly step?: string;
  readonly exceptionType?: string;
  readonly fingerprint?: string;
  /** Any of these keys, by their `keyHash`. */
  readonly keyHashes?: readonly string[];
  /** Values are compared as text, so `{ line: "7" }` finds line 7. */
  readonly context?: FailureContext;
  /** At or after this time. */
  readonly since?: Date;
  /** Before this time. */
  readonly until?: Date;
  /** Found, in any case, in the element, origin, step, type or message. */
  readonly text?: string;
  /** As `text`, and also found in the context, the trace and the bytes, which hold what masking hides. */
  readonly containing?: string;
  /** At most this many, oldest first. */
  readonly limit?: number;
}
