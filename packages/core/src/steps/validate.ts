import { fieldNames } from "../causes/schema-path.ts";
import { andThen } from "../engine/deferred.ts";
import type { Step } from "../engine/plan.ts";
import type { StepOptions } from "./define-step.ts";
import { type Awaitable, defineMap } from "./steps.ts";

/** One thing that a schema found wrong. */
export interface ValidationIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

/** What Spillway uses of a Standard Schema, the interface of zod, Valibot, ArkType and others. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": {
    readonly validate: (
      value: unknown,
    ) => Awaitable<
      | { readonly value: Output; readonly issues?: undefined }
      | { readonly issues: readonly ValidationIssue[] }
    >;
  };
}

/** More than a failure's message can hold. */
const MAX_LISTED_ISSUES = 1000;

/** The error of an element that its schema refused. The message lists each issue with its path. */
export class ValidationError extends Error {
  override readonly name = "ValidationError";
  readonly issues: readonly ValidationIssue[];

  constructor(issues: readonly ValidationIssue[]) {
    const listed = issues.slice(0, MAX_LISTED_ISSUES).map((issue) => {
      const path = keysOf(issue).map(String).join(".");
      // The path comes last: "password: too short" would be masked as a credential.
      return path ? `${issue.message} (at ${path})` : issue.message;
    });
    super(listed.join("; "));
    this.issues = issues;
  }
}

function keysOf({ path }: ValidationIssue): PropertyKey[] {
  return Array.from(path ?? [], (segment) => (typeof segment === "object" ? segment.key : segment));
}

/** The places in the schema that an element broke, whichever items and record keys it had there. */
function brokenPlaces(schema: StandardSchema, error: unknown): string | undefined {
  if (!(error instanceof ValidationError)) return undefined;
  const places = error.issues
    .slice(0, MAX_LISTED_ISSUES)
    .map((issue) => fieldNames(schema, keysOf(issue)).join("."));
  return [...new Set(places)].sort().join();
}

/** The step of `validate`, its name and options checked. */
export function defineValidate(name: string, schema: StandardSchema, options?: StepOptions): Step {
  const standard = schema?.["~standard"];
  if (typeof standard?.validate !== "function") {
    throw new TypeError(
      `Step "${String(name)}": its second argument must be a Standard Schema, such as zod's.`,
    );
  }
  const unwrap = (result: Awaited<ReturnType<typeof standard.validate>>): unknown => {
    if (result.issues) throw new ValidationError(result.issues);
    return result.value;
  };
  return defineMap(name, (input: unknown) => andThen(standard.validate(input), unwrap), {
    ...options,
    fingerprint: options?.fingerprint ?? ((error) => brokenPlaces(schema, error)),
  });
}
