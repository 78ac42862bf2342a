import { LISTENERS } from "../../client/presence.ts";
import { FIND, type Script, script } from "../../client/script.ts";
import { QUEUE_STATE } from "../../dead-letters/scripts/queue.ts";
import { type Claimed, TAKE } from "../scripts/claim.ts";
import { GROUP_INFO, HEARTBEAT, PRELUDE } from "../scripts/prelude.ts";

/**
 * Makes us the active consumer, unless another is and lives. Arguments: the lease. Gives that other's name, or nothing.
 */
export const turnScript: Script<string | null> = script(`#!lua flags=allow-oom
${PRELUDE}${HEARTBEAT}${LISTENERS}
local active = redis.call('HGET', state, 'active')
if active and active ~= me and is_alive(active) then
  local was_killed = redis.call('HGET', state, 'connected:' .. active) and listeners(active) == 0
  if not was_killed then return active end
end
redis.call('HSET', state, 'active', me, 'alive:' .. me, now + ARGV[3])`);

type NewEntry = [id: Buffer, fields: Buffer[]];

/** Pending entries, or new ones of one stream, or where each stream ends if there are none. */
export type OrderedRead = [claimed: Claimed[], stream?: number, entries?: NewEntry[], ends?: Buffer[]] | null;

/**
 * Gives the active consumer the next entries in order, and any other nothing. Requeued entries come first, and no other
 * until they are all committed. Pending ones come before new ones, whoever has them.
 *
 * Arguments: how many to take, the last id that we hold of each stream, and "requeued" to take only those. Since it
 * goes by what we hold, a repeat gives the same entries.
 */
export const orderedReadScript: Script<OrderedRead> = script(
  `#!lua flags=allow-oom
${PRELUDE}${FIND}${HEARTBEAT}${LISTENERS}${GROUP_INFO}${TAKE}
local count, after, only_requeued = ARGV[3], { ARGV[4], ARGV[5] }, ARGV[6] == 'requeued'
if redis.call('HGET', state, 'active') ~= me then return end
if listeners(me) == 1 then redis.call('HSET', state, 'connected:' .. me, 1) else redis.call('HDEL', state, 'connected:' .. me) end

for _, number in ipairs({ 2, 1 }) do
  local stream = streams[number]
  for _, row in ipairs(redis.call('XPENDING', stream, group, '(' .. after[number], '+', count)) do
    if is_full() then break end
    take(number, unpack(row))
  end
  if #claimed > 0 then return { claimed } end
  local read = redis.call('XREADGROUP', 'GROUP', group, me, 'COUNT', count, 'STREAMS', stream, '>')
  if read then return { {}, number, read[1][2] } end
  if only_requeued or (stream == replay and redis.call('XPENDING', replay, group)[1] > 0) then return { {} } end
end
return { {}, 1, {}, { group_on(source)['last-delivered-id'], group_on(replay)['last-delivered-id'] } }`,
  { binary: true },
);

/** Arguments: failure ids. Gives for each 1 if it is a dead letter, or else 0. */
export const areDeadScript: Script<number[]> = script(`#!lua flags=no-writes
${PRELUDE}${FIND}${QUEUE_STATE}
local answers = {}
for at = 3, #ARGV do
  local entry = redis.call('HGET', index, ARGV[at])
  answers[at - 2] = entry and find_letter(entry) and 1 or 0
end
return answers`);

/** Arguments: a bound. Gives the last of the next requeued entries, then the key and the place of each failure. */
export const requeuedKeysScript: Script<[last?: string, ...keysAndPlaces: string[]]> =
  script(`#!lua flags=no-writes
${PRELUDE}
local reply = {}
for _, entry in ipairs(redis.call('XRANGE', replay, ARGV[3], '+', 'COUNT', 256)) do
  reply[1] = entry[1]
  local list = entry[2][4] or ''
  local _, at = list:find('"keyHash":', 1, true)
  while at do
    local key, place = list:match('^"([^"]*)","keyPlace":(%d+)', at + 1)
    if key then reply[#reply + 1] = key reply[#reply + 1] = place end
    _, at = list:find('"keyHash":', at, true)
  end
end
return reply`);
