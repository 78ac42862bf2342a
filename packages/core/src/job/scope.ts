import type { FailureQuery } from "../dead-letters/failure-query.ts";
import { queryMatcher } from "../dead-letters/query.ts";

/** Selects the failures that a job may touch. */
export type Scope = Pick<FailureQuery, "job">;

/** The part of a query that lies in a job's scope. Throws on a query that makes no sense. */
export function within(scope: Scope, query: FailureQuery = {}): FailureQuery {
  queryMatcher(query);
  if (scope.job === undefined) return query;
  const asked = query.job === undefined ? undefined : [query.job].flat();
  return { ...query, job: [scope.job].flat().filter((name) => !asked || asked.includes(name)) };
}
