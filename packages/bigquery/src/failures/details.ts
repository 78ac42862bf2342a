// The column exception_details. Under "failure" it also holds each field that has no column of its own, so that a
// table needs no change when a Failure gains a field.
import type { Failure } from "@spillway/core";
import { errorChain } from "@spillway/core/adapter";
import { NO_OPTIONAL_FIELDS } from "@spillway/core/internal";

interface Details {
  readonly stackLength?: number;
  readonly failure?: { readonly copy?: string };
}

const OPTIONAL_FIELDS = Object.keys(NO_OPTIONAL_FIELDS) as (keyof typeof NO_OPTIONAL_FIELDS)[];

/** The column's JSON, or `null` if there is nothing to keep. */
export function detailsOf(failure: Failure, copy: string | undefined): string | null {
  let rest: Record<string, unknown> | undefined = copy ? { copy } : undefined;
  for (const field of OPTIONAL_FIELDS) {
    if (failure[field] !== NO_OPTIONAL_FIELDS[field]) (rest ??= {})[field] = failure[field];
  }
  const { edit, firstFailedAt, timestamp } = failure;
  // Bytes belong in their own columns alone. Those from before an edit are in the row that it replaced.
  if (edit) rest!.edit = { ...edit, originalBytes: undefined, originalCoder: undefined };
  if (firstFailedAt.getTime() !== timestamp.getTime()) (rest ??= {}).firstFailedAt = firstFailedAt;

  const { type: _type, message: _message, stack, ...links } = errorChain(failure);
  if (!rest && Object.keys(links).length === 0) return null;
  return JSON.stringify({ stackLength: stack.length, ...links, failure: rest });
}

/** The fields of a failure's record that the column holds, and the name of its row. */
export function readDetails(json: unknown): { readonly fields: object; readonly copy: string | undefined } {
  const { failure, ...chain } = (json ?? {}) as Details;
  const { copy, ...rest } = failure ?? {};
  const hasLinks = Object.keys(chain).some((key) => key !== "stackLength");
  return { fields: { ...rest, exceptionDetails: hasLinks ? chain : undefined }, copy };
}

/** The column's JSON without the error's causes and members, which `stack_trace` also shows. */
export function withoutErrorChain(json: string): string {
  const { stackLength, failure } = JSON.parse(json) as Details;
  return JSON.stringify({ stackLength, failure });
}
