import { EXPECT, FIND, type Script, script } from "../../client/script.ts";
import { EXPECT_LOCK, QUEUE, QUEUE_KEYS } from "./queue.ts";

/**
 * Further keys: replay. Arguments: the token of the queue's lock, `from` or "", then a JSON list of failure ids for each
 * replay entry to make. Gives how many failures it moved, which go on holding their stored origins. A repeat finds
 * nothing to move.
 */
export const requeueScript: Script<number | string> = script(`#!lua
${QUEUE_KEYS}${EXPECT}${EXPECT_LOCK}${FIND}${QUEUE}
local replay, from = KEYS[8], ARGV[2]
expect_lock(lock, ARGV[1])
expect(replay, 'stream', 'XADD', '*', 'from', '')
expect_queue()
begin_change()
local moved = 0
for at = 3, #ARGV do
  local entries, ids, failures, keys = {}, {}, {}, {}
  for _, id in ipairs(cjson.decode(ARGV[at])) do
    local entry = redis.call('HGET', index, id)
    local fields = entry and find_letter(entry)
    if fields then
      local n = #entries + 1
      entries[n], ids[n], failures[n], keys[n] = entry, fields[2], fields[4], fields[6] or ''
    end
  end
  if #entries > 0 then
    local list = '[' .. table.concat(failures, ',') .. ']'
    redis.call('XADD', replay, '*', 'from', from, 'failures', list, 'origins', table.concat(keys, ','))
    for n, entry in ipairs(entries) do
      take_letter(entry)
      redis.call('HDEL', index, ids[n])
    end
    moved = moved + #entries
  end
end
end_change()
return moved`);

/** Further keys: replay, state. Gives how many entries wait in `replay`, and how many consumers are alive. */
export const requeuedScript: Script<[waiting: number | string, consumers: number | string]> =
  script(`#!lua flags=no-writes
local replay, state = unpack(KEYS, 8)
local time = redis.call('TIME')
local now, fields, consumers = time[1] * 1000 + time[2] / 1000, redis.call('HGETALL', state), 0
for at = 1, #fields, 2 do
  if fields[at]:find('^alive:') and tonumber(fields[at + 1]) > now then consumers = consumers + 1 end
end
return { redis.call('XLEN', replay), consumers }`);
