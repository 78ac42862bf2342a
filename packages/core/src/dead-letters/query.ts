import type { Failure } from "../failure/failure.ts";
import { containingMatcher } from "./containing.ts";
import type { FailureLabels } from "./failure-facts.ts";
import type { FailureQuery } from "./failure-query.ts";
import type { DeadLetterQueue } from "./queue.ts";

type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

const aString: Rule = ["a string", (value) => typeof value === "string"];
const anObject: Rule = ["an object", (value) => Object.prototype.toString.call(value) === "[object Object]"];
const aDate: Rule = ["a valid Date", (value) => value instanceof Date && !Number.isNaN(value.getTime())];
const isStrings = (value: unknown): boolean => Array.isArray(value) && value.every(aString[1]);
const rules: Record<keyof FailureQuery, Rule> = {
  ids: ["an array of strings", isStrings],
  idPrefix: aString,
  job: ["a name, or an array of names", (value) => isStrings([value].flat().filter((name) => name !== null))],
  keyHashes: ["an array of strings", isStrings],
  containing: aString,
  pipeline: aString,
  step: aString,
  exceptionType: aString,
  fingerprint: aString,
  context: anObject,
  since: aDate,
  until: aDate,
  text: aString,
  limit: ["a whole number, 0 or more", (value) => Number.isInteger(value) && (value as number) >= 0],
};

/**
 * The test for every field of a query but `limit`. Throws on a query that makes no sense, a misspelt field
 * included, since ignoring it would replay or purge more than was meant.
 *
 * @example
 * failures.filter(queryMatcher({ step: "Parse" }));
 */
export function queryMatcher(query: FailureQuery = {}): (failure: Failure) => boolean {
  const matchesLabels = labelMatcher(query);
  const context = Object.entries(query.context ?? {});
  const text = query.text?.toLowerCase();
  const contains = query.containing ? containingMatcher(query.containing) : undefined;

  return (failure) =>
    matchesLabels(failure, failure.timestamp.getTime()) &&
    context.every(
      ([key, value]) => Object.hasOwn(failure.context, key) && String(failure.context[key]) === String(value),
    ) &&
    (!contains || contains(failure)) &&
    (!text ||
      [
        failure.inputElement,
        failure.originElement,
        failure.pipelineStep,
        failure.exceptionType,
        failure.exceptionMessage,
      ].some((field) => field?.toLowerCase().includes(text)));
}

/** Whether a query has a field that only a whole failure can be tested for. */
export function needsWholeFailures({ text, containing, context = {} }: FailureQuery): boolean {
  return Boolean(text) || Boolean(containing) || Object.keys(context).length > 0;
}

/** The test for the fields of a query that an index holds. It throws as `queryMatcher` does. */
export function labelMatcher(query: FailureQuery): (labels: FailureLabels, time: number) => boolean {
  if (!anObject[1](query)) throw new TypeError('A query must be an object, such as { step: "Parse" }.');
  for (const [field, value] of Object.entries(query)) {
    if (!Object.hasOwn(rules, field)) {
      throw new TypeError(`A query has no field "${field}". Use ${Object.keys(rules).join(", ")}.`);
    }
    const [expected, accepts] = rules[field as keyof FailureQuery];
    if (value !== undefined && !accepts(value))
      throw new TypeError(`A query's "${field}" must be ${expected}.`);
  }
  const { idPrefix, pipeline, step, exceptionType, fingerprint } = query;
  const since = query.since?.getTime() ?? -Infinity;
  const until = query.until?.getTime() ?? Infinity;
  const ids = query.ids && new Set(query.ids);
  const jobs = query.job === undefined ? undefined : [query.job].flat();
  const keyHashes = query.keyHashes && new Set<string | null>(query.keyHashes);

  return (labels, time) =>
    time >= since &&
    time < until &&
    (!ids || ids.has(labels.id)) &&
    (!idPrefix || labels.id.startsWith(idPrefix)) &&
    (!jobs || jobs.includes(labels.job)) &&
    (!keyHashes || keyHashes.has(labels.keyHash)) &&
    (pipeline === undefined || labels.pipeline === pipeline) &&
    (step === undefined || labels.pipelineStep === step) &&
    (exceptionType === undefined || labels.exceptionType === exceptionType) &&
    (fingerprint === undefined || labels.fingerprint === fingerprint);
}

/**
 * The failures that match a query, up to its `limit`. Reads no further than it must.
 *
 * @example
 * const queue = { write, remove, read: (query) => selectFailures(readAll(), query) };
 */
export async function* selectFailures(
  failures: Iterable<Failure> | AsyncIterable<Failure>,
  query: FailureQuery = {},
): AsyncGenerator<Failure, void> {
  const matches = queryMatcher(query);
  let room = query.limit ?? Infinity;
  if (room === 0) return;
  for await (const failure of failures) {
    if (!matches(failure)) continue;
    yield failure;
    if (--room === 0) return;
  }
}

/**
 * A queue's failures that match a query. A user's queue of the three required methods may ignore a field that it does
 * not know, and a purge must not then take everything, so its answer is filtered again.
 */
export function readMatches(
  queue: Pick<DeadLetterQueue, "read" | "count">,
  query: FailureQuery = {},
): AsyncIterable<Failure> {
  if (queue.count) return queue.read(query);
  const { limit: _, ...filters } = query;
  return selectFailures(queue.read(filters), query);
}
