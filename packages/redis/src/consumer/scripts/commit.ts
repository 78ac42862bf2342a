import { EXPECT, FIND, type Script, script } from "../../client/script.ts";
import { QUEUE } from "../../dead-letters/scripts/queue.ts";
import { APPENDER } from "../../output-fields.ts";
import { GROUP_INFO, OWNS, PRELUDE } from "./prelude.ts";

/**
 * Writes outputs and dead letters and acknowledges their entries, for the entries that `owner` still holds.
 *
 * Arguments: the stream's number, the owner, a token, a plan, the dead letters, then the outputs. The
 * plan is three JSON lists: the entries' ids, each output's entry and width, and each dead letter's entry, which is
 * negative if its origin is to be copied from that entry. Entries count from 1. A fourth item says that only
 * the active consumer owns anything. Gives, as JSON, those that were not owned. A repeat gives the first answer again.
 */
export const commitScript: Script<string> = script(`#!lua
${PRELUDE}${EXPECT}${FIND}${QUEUE}${APPENDER}${OWNS}${GROUP_INFO}
local stream, owner, token = streams[tonumber(ARGV[3])], ARGV[4], ARGV[5] .. ' '
local ids, outputs, letters, must_be_active = unpack(cjson.decode(ARGV[6]))

local receipt = redis.call('HGET', state, 'receipt:' .. me)
if receipt and receipt:sub(1, #token) == token then return receipt:sub(#token + 1) end

expect(state, 'hash', 'HSET', 'committed', '')
expect(stream, 'stream', 'XACK', group, '0-1')
if stream == replay then expect(replay, 'stream', 'XDEL', '0-1') end
if #outputs > 0 then expect(output, 'stream', 'XADD', '*', 'data', '') end
if #letters > 0 or stream == replay then expect_queue() end

local is_replaced = must_be_active and redis.call('HGET', state, 'active') ~= me

-- One listing answers for a batch that is in order, which is the usual case.
local rows, matched = pending(stream, ids[1], ids[#ids], #ids, owner), 0
while matched < #rows and rows[matched + 1][1] == ids[matched + 1] do matched = matched + 1 end
local owned, is_lost, lost = ids, {}, {}
if matched < #ids or is_replaced then
  -- An entry is in a batch twice if a failover undid its first delivery.
  local listed, seen = {}, {}
  for _, row in ipairs(rows) do listed[row[1]] = true end
  owned = {}
  for entry, id in ipairs(ids) do
    if not is_replaced and not seen[id] and (listed[id] or owns(stream, id, owner)) then
      owned[#owned + 1], seen[id] = id, true
    else
      lost[#lost + 1], is_lost[entry] = entry, true
    end
  end
end

-- As streamEntryCoder would.
local function encoded(id)
  local parts = { struct.pack('>I4', #id), id }
  for at, part in ipairs(find(stream, id) or {}) do parts[2 * at + 1], parts[2 * at + 2] = struct.pack('>I4', #part), part end
  return table.concat(parts)
end

-- No entry past this one can have been committed, by any consumer.
local read_up_to = stream == source and #owned > 0 and group_on(source)['last-delivered-id']

-- Dead letters go first, since one that is written again replaces itself. It also replaces the copy without bytes
-- that is there if this queue is one of the failure sinks.
if #letters > 0 then
  local store_next = letter_storer(7, true)
  begin_change()
  for _, entry in ipairs(letters) do
    store_next(is_lost[math.abs(entry)], entry < 0 and function() return encoded(ids[-entry]) end)
  end
  end_change()
end
local append = appender(output, 7 + LETTER_WIDTH * #letters)
for n = 1, #outputs, 2 do append(outputs[n + 1], is_lost[outputs[n]]) end

local answer = '[' .. table.concat(lost, ',') .. ']'
if #owned > 0 then
  redis.call('XACK', stream, group, unpack(owned))
  if stream == replay then
    for _, id in ipairs(redis.call('EXISTS', origins) == 1 and owned or {}) do
      local fields = find(replay, id) or {}
      for key in (fields[5] == 'origins' and fields[6] or ''):gmatch('[^,]+') do release(key) end
    end
    redis.call('XDEL', replay, unpack(owned))
  else
    redis.call('HSET', state, 'committed', read_up_to)
  end
  redis.call('HSET', state, 'receipt:' .. me, token .. answer)
end
return answer`);
