import { EXPECT, FIND, type Script, script } from "../../client/script.ts";
import { EXPECT_LOCK, QUEUE, QUEUE_KEYS } from "./queue.ts";

/**
 * Further keys: replay. Arguments: the token of the queue's lock, `from` or "", "true" to overwrite or "", then a JSON list of failure ids for each
 * replay entry to make. Gives how many failures it moved, which go on holding their stored origins. A repeat finds
 * nothing to move.
 */
export const requeueScript: Script<number | string> = script(`#!lua
${QUEUE_KEYS}${EXPECT}${EXPECT_LOCK}${FIND}${QUEUE}
local replay, from, overwrite = KEYS[8], ARGV[2], ARGV[3]
expect_lock(lock, ARGV[1])
expect(replay, 'stream', 'XADD', '*', 'from', '')
expect_queue()
begin_change()
local moved = 0
for at = 4, #ARGV do
  local failures, keys, texts = {}, {}, {}
  for _, id in ipairs(cjson.decode(ARGV[at])) do
    local entry = redis.call('HGET', index, id)
    local fields = entry and find_letter(entry)
    if fields then
      local n = #failures + 1
      failures[n], keys[n], texts[n] = fields[4], fields[6] or '', take_letter(entry) or ''
      redis.call('HDEL', index, id)
    end
  end
  if #failures > 0 then
    redis.call('XADD', replay, '*', 'from', from, 'failures', '[' .. table.concat(failures, ',') .. ']',
      'origins', table.concat(keys, ','), 'facts', table.concat(texts, '\\n'), 'overwrite', overwrite)
    moved = moved + #failures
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
