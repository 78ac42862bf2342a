import { EXPECT, FIND, type Script, script } from "../../client/script.ts";
import { QUEUE } from "../../dead-letters/scripts/queue.ts";
import { OWNS, PRELUDE } from "./prelude.ts";

/** What lies between two records in a list of failures, and nowhere within one: quotes in their text are escaped. */
export const NEXT_FAILURE = ',{"version":';

/**
 * Makes requeued failures dead letters again, as they were and without loading them. Arguments: the ids of entries in
 * the replay stream. Gives how many failures it moved. It frees about as much memory as it takes.
 */
export const returnScript: Script<number> = script(`#!lua flags=allow-oom
${PRELUDE}${EXPECT}${FIND}${QUEUE}${OWNS}
expect(replay, 'stream', 'XACK', group, '0-1')
expect(replay, 'stream', 'XDEL', '0-1')
expect_queue()
begin_change()
local moved = 0
for at = 3, #ARGV do
  local fields = owns(replay, ARGV[at], me) and find(replay, ARGV[at])
  if fields then
    local list, start = fields[4], 2
    local next_key, next_text = (fields[6] .. ','):gmatch('([^,]*),'), ((fields[8] or '') .. '\\n'):gmatch('([^\\n]*)\\n')
    while start < #list do
      local stop = list:find('${NEXT_FAILURE}', start, true) or #list
      local json, text = list:sub(start, stop - 1), next_text()
      local id = cjson.decode(json:match('"id":(".-"),"pipeline":'))
      local known = redis.call('HGET', index, id)
      add_letter(id, json, next_key(), text ~= '' and text)
      if known then delete_letter(known) end
      start, moved = stop + 1, moved + 1
    end
    redis.call('XACK', replay, group, ARGV[at])
    redis.call('XDEL', replay, ARGV[at])
  end
end
end_change()
return moved`);
