// Reads are scripts too, so that a Cluster client with `scaleReads` does not ask a replica that lags.
import { FIND, type Script, script } from "../../client/script.ts";
import { QUEUE_KEYS, QUEUE_STATE } from "./queue.ts";

/** An entry of the dead-letter stream. */
export type StoredEntry = [id: string, namesAndValues: string[]];

const PRELUDE = `#!lua flags=no-writes
${QUEUE_KEYS}${FIND}${QUEUE_STATE}`;

/** Arguments: "oldest" or "newest" for which come first, the bounds in that order, a count. */
export const pageScript: Script<StoredEntry[]> = script(`${PRELUDE}
local order, from, to, count = unpack(ARGV)
local command, first, second = 'XRANGE', rewrite, dead
if order == 'newest' then command, first, second = 'XREVRANGE', dead, rewrite end
local page = redis.call(command, first, from, to, 'COUNT', count)
if #page == tonumber(count) then return page end
for _, entry in ipairs(redis.call(command, second, from, to, 'COUNT', count - #page)) do page[#page + 1] = entry end
return page`);

/** Arguments: failure ids. Gives their entries' ids. */
export const entryIdsScript: Script<(string | null)[]> = script(`${PRELUDE}
return redis.call('HMGET', index, unpack(ARGV))`);

/** Arguments: entry ids. Gives those that exist. */
export const fetchScript: Script<StoredEntry[]> = script(`${PRELUDE}
local page = {}
for _, id in ipairs(ARGV) do
  local fields = find_letter(id)
  if fields then page[#page + 1] = { id, fields } end
end
return page`);

/** Arguments: the key of a stored origin. */
export const originScript: Script<Buffer | null> = script(
  `${PRELUDE}
return redis.call('HGET', origins, ARGV[1])`,
  { binary: true },
);

/** Gives the queue's stamp, its newest entry, and "indexed" if every dead letter has its line in `facts`. */
export const stateScript: Script<[stamp: string, newest: string, indexed?: "indexed"]> = script(`${PRELUDE}
local now, newest = stamp()
local is_whole = now == redis.call('HGET', meta, 'stamp') and not redis.call('HGET', meta, 'unindexed')
return { now, newest, is_whole and 'indexed' or nil }`);

/**
 * Arguments: "oldest" or "newest" for which come first, a place, a count. Gives buckets of `facts` from the one that
 * holds that place on, or nothing if the index is being made anew.
 */
export const bucketsScript: Script<string[] | null> = script(`${PRELUDE}
local order, place, count = unpack(ARGV)
if redis.call('HGET', meta, 'unindexed') then return end
if order == 'newest' then return redis.call('ZRANGE', facts, '(' .. place, '-', 'BYLEX', 'REV', 'LIMIT', 0, count) end
local holder = place ~= '' and redis.call('ZRANGE', facts, '(' .. place .. '\\255', '-', 'BYLEX', 'REV', 'LIMIT', 0, 1)[1]
return redis.call('ZRANGE', facts, holder and '[' .. holder or '-', '+', 'BYLEX', 'LIMIT', 0, count)`);
