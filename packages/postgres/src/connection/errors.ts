import { errorMessage } from "@spillway/core/adapter";
import type { DatabaseError } from "pg";

/** A try that failed for a reason that may pass: the connection, a deadlock, a server that is starting. */
export class Outage extends Error {
  override readonly name = "Outage";
  readonly code: string | undefined;

  constructor(message: string, code?: string) {
    super(message);
    this.code = code;
  }
}

/** Whether the server sent it. It is known by its form, since the user's `pg` may be another copy. */
export const isServerError = (error: unknown): error is DatabaseError & { code: string } =>
  error instanceof Error && "severity" in error && typeof (error as DatabaseError).code === "string";

/** Connections, resources, shutdowns and timeouts; deadlocks; a lock; a session that sat idle; a former primary. */
const PASSING = /^(?:08|53|57|40|55P03|25P0[34]|25006)/;

/** What the driver threw, as an `Outage` unless the server has a lasting objection. */
export function classify(error: unknown): Error {
  if (error instanceof Outage || (isServerError(error) && !PASSING.test(error.code))) return error;
  const { code } = Object(error) as { code?: string };
  // Where a name has several addresses, the error that stands for them all has no message.
  return new Outage(errorMessage(error) || (code ?? "the connection failed"), code);
}
