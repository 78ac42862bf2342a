import { MAX_BATCH_BYTES, MAX_BATCH_ITEMS } from "../../client/batches.ts";
import { EXPECT, FIND, RECORD, type Script, script } from "../../client/script.ts";
import { QUEUE_KEYS, QUEUE_STATE } from "./queue.ts";

/** `resumed`: a rewrite was under way already, and its copy may hold what has been deleted since. */
type Outcome = [state: "done" | "more", resumed?: "resumed"];

/**
 * One step of writing a stream anew with the same ids and groups, since `XDEL` leaves an entry's bytes in place for as
 * long as its neighbours live. Further keys: the stream and its copy.
 *
 * The dead letters are moved, so that a full Redis needs no more memory: whatever reads them looks in both keys. The
 * replay stream is copied, since consumers go on reading it.
 */
export const rewriteScript: Script<Outcome> = script(`#!lua flags=allow-oom
${QUEUE_KEYS}${EXPECT}${FIND}${RECORD}${QUEUE_STATE}
local stream, copy = unpack(KEYS, 8)
local function info_of(key)
  return redis.call('EXISTS', key) == 1 and record(redis.call('XINFO', 'STREAM', key)) or nil
end
local info, begun = info_of(stream), info_of(copy)
if not has_facts() then redis.call('DEL', facts) end
if not info then
  redis.call('DEL', copy)
  return { 'done' }
end
if not begun and (info.length == 0 or info['entries-added'] == info.length) then return { 'done' } end
expect(copy, 'stream', 'RENAME', stream)
expect(copy, 'stream', 'XSETID', '0-1')
expect(stream, 'stream', 'XTRIM', 'MINID', '0-1')
local resumed = begun and 'resumed'

local last, count, bytes = begun and begun['last-generated-id'] or '0-0', 0, 0
repeat
  local page = redis.call('XRANGE', stream, '(' .. last, '+', 'COUNT', 16)
  for _, entry in ipairs(page) do
    last, count = redis.call('XADD', copy, entry[1], unpack(entry[2])), count + 1
    for _, part in ipairs(entry[2]) do bytes = bytes + #part end
  end
  if stream == dead then redis.call('XTRIM', dead, 'MAXLEN', redis.call('XLEN', dead) - #page) end
  if count >= ${MAX_BATCH_ITEMS} or bytes >= ${MAX_BATCH_BYTES} then return { 'more', resumed } end
until #page == 0

for _, list in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
  local group, first = record(list), '-'
  redis.call('XGROUP', 'CREATE', copy, group.name, group['last-delivered-id'])
  repeat
    local rows = redis.call('XPENDING', stream, group.name, first, '+', 500)
    for _, row in ipairs(rows) do
      redis.call('XCLAIM', copy, group.name, row[2], 0, row[1], 'IDLE', row[3], 'RETRYCOUNT', row[4], 'FORCE', 'JUSTID')
      first = '(' .. row[1]
    end
  until #rows < 500
  -- What consumers have finished since it was copied.
  for _, entry in ipairs(stream ~= dead and redis.call('XRANGE', copy, '-', group['last-delivered-id']) or {}) do
    if not find(stream, entry[1]) then redis.call('XDEL', copy, entry[1]) end
  end
end
redis.call('XSETID', copy, info['last-generated-id'])
redis.call('RENAME', copy, stream)
return { 'done', resumed }`);
