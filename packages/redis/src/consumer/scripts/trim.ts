import { type Script, script } from "../../client/script.ts";
import { GROUP_INFO, HEARTBEAT, PRELUDE } from "./prelude.ts";

/**
 * Removes old entries that every group has read and acknowledged. Arguments: the age to keep, in ms. Gives how
 * many it removed, and 1 if there may be more.
 */
export const trimScript: Script<[removed: number, hasMore: number]> = script(`#!lua flags=allow-oom
${PRELUDE}${GROUP_INFO}${HEARTBEAT}
if not group_on(source) then return { 0, 0 } end
local keep_from = string.format('%.0f-0', math.max(0, now + 1 - ARGV[3]))

-- The parts of an id are too large for Lua's numbers.
local function sortable(id)
  return (id:gsub('%d+', function(part) return string.rep('0', 20 - #part) .. part end))
end
local function keep(id)
  if id and sortable(id) < sortable(keep_from) then keep_from = id end
end
for _, list in ipairs(redis.call('XINFO', 'GROUPS', source)) do
  local info = record(list)
  local unread = redis.call('XRANGE', source, '(' .. info['last-delivered-id'], '+', 'COUNT', 1)[1]
  keep(unread and unread[1])
  keep(redis.call('XPENDING', source, info.name)[2])
end

-- Only the rough form takes a limit, so the exact one runs when little is left.
local removed = redis.call('XTRIM', source, 'MINID', '~', keep_from, 'LIMIT', 50000)
if removed > 0 then return { removed, 1 } end
return { redis.call('XTRIM', source, 'MINID', keep_from), 0 }`);
