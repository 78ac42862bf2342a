import { statusProperty } from "../causes/http-status.ts";
import { isObject } from "../coders/plain-data.ts";
import { guarded } from "../engine/deferred.ts";
import type { Refusal } from "../engine/sink.ts";
import { LINK_LIMIT } from "../failure/error-snapshot.ts";
import { Failure, stateOf } from "../failure/failure.ts";
import type { FailureState } from "../failure/fields.ts";
import { errorType, isError, read } from "../failure/inspect.ts";

/** What was thrown, with all that a failure records of it. A clone of an error would lack its name and its code. */
export type PackedError =
  | { readonly value: unknown }
  | {
      readonly fields: Record<string, unknown>;
      readonly cause: PackedError | undefined;
      readonly errors: readonly PackedError[] | undefined;
    };

export interface PackedRefusal {
  readonly index: number;
  readonly error: PackedError;
}

const isFlat = (value: unknown): boolean => ["string", "number", "boolean"].includes(typeof value);

/** Never throws. */
export function packError(thrown: unknown, budget: { links: number } = { links: LINK_LIMIT }): PackedError {
  const copy = isError(thrown) ? undefined : guarded(() => ({ value: structuredClone(thrown) }), undefined);
  if (copy) return copy;
  if (!isObject(thrown)) return { value: String(thrown) };
  const names = ["message", "stack", "code", ...guarded(() => Object.keys(thrown), [])];
  const own = names.map((name) => [name, read(thrown, name)] as const).filter(([, value]) => isFlat(value));
  const follow = (next: unknown): PackedError[] =>
    next !== undefined && --budget.links > 0 ? [packError(next, budget)] : [];
  const members = read(thrown, "errors");
  return {
    fields: { ...Object.fromEntries(own), name: errorType(thrown), status: statusProperty(thrown) },
    cause: follow(read(thrown, "cause"))[0],
    errors: Array.isArray(members) ? members.flatMap(follow) : undefined,
  };
}

export function unpackError(packed: PackedError): unknown {
  if ("value" in packed) return packed.value;
  const { fields, cause, errors } = packed;
  return Object.assign(
    Object.create(Error.prototype),
    fields,
    cause && { cause: unpackError(cause) },
    errors && { errors: errors.map(unpackError) },
  );
}

export const packRefusal = ({ index, error }: Refusal): PackedRefusal => ({ index, error: packError(error) });

export const unpackRefusal = ({ index, error }: PackedRefusal): Refusal => ({
  index,
  error: unpackError(error),
});

/** What was thrown stays behind, as when a failure is stored. */
export function packFailure(failure: Failure): FailureState {
  return Object.assign(stateOf(failure), { thrown: undefined });
}

export function unpackFailure(state: FailureState): Failure {
  Object.freeze(state.context);
  return new Failure(state);
}
