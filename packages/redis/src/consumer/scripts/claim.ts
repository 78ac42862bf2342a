import { MAX_BATCH_BYTES } from "../../client/batches.ts";
import { FIND, type Script, script } from "../../client/script.ts";
import { LARGE_BYTES } from "../../dead-letters/letters.ts";
import { HANDED_BACK_IDLE_MS, HEARTBEAT, PRELUDE } from "./prelude.ts";

/** `fields` is missing if the entry was trimmed. It is then left with `owner`, since a claim would erase it. */
export type Claimed = [
  stream: number,
  id: Buffer,
  owner: Buffer,
  idleMs: number,
  deliveries: number,
  fields?: Buffer[],
  unloadedBytes?: number,
];

/**
 * Lua: `take(number, ...row)` claims a pending entry and adds it to `claimed`, until `is_full()`. A large suspect is
 * given abridged, since loading it may be what kills a consumer.
 */
export const TAKE: string = `
local claimed, bytes = {}, 0

local function abridged(fields)
  local parts = {}
  for at = 1, math.min(#fields, 64) do
    parts[at] = #fields[at] > 256 and '(' .. #fields[at] .. ' bytes)' or fields[at]
  end
  return parts
end

local function take(number, id, owner, idle, deliveries)
  local fields, size, unloaded = find(streams[number], id), 0, nil
  if fields then
    redis.call('XCLAIM', streams[number], group, me, 0, id, 'JUSTID')
    owner = me
    for _, part in ipairs(fields) do size = size + #part end
    bytes = bytes + size
    if size >= ${LARGE_BYTES} and idle < ${HANDED_BACK_IDLE_MS.clean} then fields, unloaded = abridged(fields), size end
  end
  claimed[#claimed + 1] = { number, id, owner, idle, deliveries, fields, unloaded }
end
local function is_full() return bytes >= ${MAX_BATCH_BYTES} end`;

/**
 * Takes entries whose lease ran out, and our own that we never saw because a reply was lost. Counts no delivery.
 * Arguments: the lease, how many to take, and a JSON list of the ids that we hold in each stream.
 */
export const claimScript: Script<Claimed[]> = script(
  `#!lua flags=allow-oom
${PRELUDE}${FIND}${HEARTBEAT}${TAKE}
local lease, room, held_ids = ARGV[3], tonumber(ARGV[4]), cjson.decode(ARGV[5])

local function sweep(number, passed, min_idle, ...)
  local first = '-'
  repeat
    local rows = redis.call('XPENDING', streams[number], group, 'IDLE', min_idle, first, '+', 500, ...)
    for _, row in ipairs(rows) do
      if #claimed >= room or is_full() then return end
      -- The owner of a trimmed entry may hold the last copy.
      local is_spared = passed[row[1]] or (row[2] ~= me and is_alive(row[2]) and not find(streams[number], row[1]))
      if not is_spared then take(number, unpack(row)) end
      passed[row[1]], first = true, '(' .. row[1]
    end
  until #rows < 500
end

for number = 1, #streams do
  local passed = {}
  for _, id in ipairs(held_ids[number]) do passed[id] = true end
  sweep(number, passed, 0, me)
  sweep(number, passed, lease)
end
return claimed`,
  { binary: true },
);

/** Arguments: the stream's number, an id. Gives that entry's fields, unless it has been trimmed. */
export const loadScript: Script<Buffer[] | null> = script(
  `#!lua flags=no-writes
${PRELUDE}${FIND}
return find(streams[tonumber(ARGV[3])], ARGV[4])`,
  { binary: true },
);
