import { EXPECT, FIND, type Script, script } from "../../client/script.ts";
import { FACTS } from "./facts.ts";
import { QUEUE_KEYS, QUEUE_STATE } from "./queue.ts";

/**
 * Makes `facts` anew, from the newest dead letter back, while writers keep it up for those that they add or remove.
 * Gives the bound at and below which dead letters still lack their lines, or nothing once none does.
 *
 * Arguments, all optional: the bound that the lines were read at, the next bound or "", then each entry and its facts
 * in ascending order. They are ignored if someone else has got further.
 */
export const reindexScript: Script<string | null> = script(`#!lua
${QUEUE_KEYS}${EXPECT}${FIND}${QUEUE_STATE}${FACTS}
expect(meta, 'hash', 'HSET', 'id', '')
expect(facts, 'zset', 'ZADD', 0, '')
local now, newest = stamp()
if now == EMPTY then return end
if not has_facts() then
  redis.call('DEL', facts)
  redis.call('HSET', meta, 'stamp', now, 'unindexed', newest)
elseif ARGV[1] == redis.call('HGET', meta, 'unindexed') then
  for at = 3, #ARGV, 2 do
    if find_letter(ARGV[at]) then add_facts(ARGV[at], ARGV[at + 1]) end
  end
  save_facts()
  if ARGV[2] == '' then redis.call('HDEL', meta, 'unindexed') else redis.call('HSET', meta, 'unindexed', ARGV[2]) end
end
return redis.call('HGET', meta, 'unindexed')`);
