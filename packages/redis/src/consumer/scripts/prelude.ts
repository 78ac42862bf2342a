import { RECORD } from "../../client/script.ts";
import { QUEUE_KEYS } from "../../dead-letters/scripts/queue.ts";

/** Lua: names the keys and the two arguments that every script of a consumer starts with. */
export const PRELUDE: string = `${QUEUE_KEYS}
local source, replay, state, output = unpack(KEYS, 8)
local group, me = ARGV[1], ARGV[2]
local streams = { source, replay }`;

/** Lua: `record(list)`, and `group_on(stream)`, which finds our group. */
export const GROUP_INFO: string = `${RECORD}
local function group_on(stream)
  if redis.call('EXISTS', stream) == 0 then return end
  for _, info in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
    if record(info).name == group then return record(info) end
  end
end`;

/** Lua: `now` by Redis's clock, in ms, and `is_alive(consumer)`, which is true until its heartbeat runs out. */
export const HEARTBEAT = `
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function is_alive(consumer)
  return tonumber(redis.call('HGET', state, 'alive:' .. consumer) or 0) > now
end`;

/** Lua: `owns(stream, id, consumer)`. Where the group is gone, nobody owns anything. */
export const OWNS = `
local function pending(stream, first, last, count, consumer)
  local rows = redis.pcall('XPENDING', stream, group, first, last, count, consumer)
  if rows.err and not rows.err:find('^NOGROUP') then error(rows) end
  return rows
end
local function owns(stream, id, consumer)
  return pending(stream, id, id, 1, consumer)[1] ~= nil
end`;

/**
 * A pending entry has no field for a note, so its idle time tells how it was left. Both values are past any
 * lease, so that a peer takes the entry at once.
 */
export const HANDED_BACK_IDLE_MS = {
  /** It has never been in a process that died. */
  clean: 2e11,
  suspect: 1e11,
} as const;
