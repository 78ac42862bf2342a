import { answersOf, type FailureQuery } from "@spillway/core";
import type { OpenTarget } from "../target/target.ts";
import { UsageError } from "../usage-error.ts";
import type { QueueFlags } from "./options.ts";

const FINGERPRINT_LENGTH = 16;
const ID_LENGTH = 32;

type Place = Pick<OpenTarget, "queue" | "scope">;

/** The query that a command's ids and filters stand for, among the job's failures. Shortened ones are looked up. */
export async function toQuery(
  place: Place,
  ids: readonly string[],
  flags: QueueFlags,
): Promise<FailureQuery> {
  const { step, type, since, until, text, containing, context, pipelineName, limit } = flags;
  if (since && until && since >= until) throw new UsageError("--since must be earlier than --until.");
  const fields = {
    ...place.scope,
    ids: ids.length > 0 ? await completeIds(place, ids) : undefined,
    pipeline: pipelineName,
    step,
    exceptionType: type,
    fingerprint: flags.fingerprint && (await completeFingerprint(place, flags.fingerprint)),
    context,
    since,
    until,
    text,
    containing,
    limit,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

async function completeFingerprint({ queue, scope }: Place, prefix: string): Promise<string> {
  if (prefix.length >= FINGERPRINT_LENGTH) return prefix;
  const known = (await answersOf(queue).causes(scope)).map(({ fingerprint }) => fingerprint);
  return onlyMatch("fingerprint", prefix, new Set(known.filter((each) => each.startsWith(prefix))));
}

async function completeIds({ queue, scope }: Place, ids: readonly string[]): Promise<string[]> {
  if (ids.includes("")) throw new UsageError("An id is empty. Give one as `spillway list` shows it.");
  if (ids.every((id) => id.length >= ID_LENGTH)) {
    const count = await answersOf(queue).count({ ...scope, ids });
    if (count === new Set(ids).size) return [...ids];
  }
  const found = new Map(ids.map((prefix) => [prefix, new Set<string>()]));
  const lengths = new Set(ids.map(({ length }) => length));
  // Many ids share one read, since a queue with no index would be read whole for each.
  for await (const { id } of queue.read({ ...scope, ...(ids.length === 1 && { idPrefix: ids[0]! }) })) {
    for (const length of lengths) {
      const matches = found.get(id.slice(0, length));
      if (matches && (matches.size < 2 || found.has(id))) matches.add(id);
    }
  }
  return Array.from(found, ([prefix, matches]) => onlyMatch("id", prefix, matches));
}

function onlyMatch(field: "id" | "fingerprint", prefix: string, matches: ReadonlySet<string>): string {
  if (matches.has(prefix)) return prefix;
  const [match, rival] = matches;
  const command = field === "id" ? "list" : "summary";
  if (!match)
    throw new Error(`No ${field} in the queue starts with "${prefix}". \`spillway ${command}\` shows them.`);
  if (rival) throw new Error(`Both ${match} and ${rival} start with "${prefix}". Give more of the ${field}.`);
  return match;
}
