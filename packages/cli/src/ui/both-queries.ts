import type { DeadLetterQueue, FailureQuery } from "@spillway/core";

const NOTHING: FailureQuery = { ids: [] };

/** The query for those failures of `outer` that also match `inner`, which has no `limit`. */
export async function bothQueries(
  queue: DeadLetterQueue,
  outer: FailureQuery,
  inner: FailureQuery,
): Promise<FailureQuery> {
  // One query has no room for two texts, or for a filter that comes after its limit.
  const doubled = (["text", "idPrefix", "keyHashes"] as const).some((name) => outer[name] && inner[name]);
  if (doubled || outer.limit !== undefined) {
    const ids: string[] = [];
    for await (const { id } of queue.read(outer)) ids.push(id);
    return bothQueries(queue, { ids }, inner);
  }
  const names = ["pipeline", "step", "exceptionType", "fingerprint"] as const;
  const contradict =
    names.some((name) => differ(outer[name], inner[name])) ||
    Object.entries(inner.context ?? {}).some(
      ([key, value]) => Object.hasOwn(outer.context ?? {}, key) && differ(outer.context?.[key], value),
    );
  if (contradict) return NOTHING;

  const outerIds = new Set(outer.ids);
  return {
    ...outer,
    ...inner,
    ...(outer.ids && inner.ids && { ids: inner.ids.filter((id) => outerIds.has(id)) }),
    ...(outer.context && inner.context && { context: { ...outer.context, ...inner.context } }),
    ...(outer.since && inner.since && outer.since > inner.since && { since: outer.since }),
    ...(outer.until && inner.until && outer.until < inner.until && { until: outer.until }),
  };
}

function differ(a: unknown, b: unknown): boolean {
  return a !== undefined && b !== undefined && String(a as string) !== String(b as string);
}
