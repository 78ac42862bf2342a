import { EXPECT, FIND, type Script, script } from "../../client/script.ts";
import { QUEUE } from "../../dead-letters/scripts/queue.ts";
import { GROUP_INFO, PRELUDE } from "./prelude.ts";

/** `vanished`: the group is gone, and making it again would repeat outputs. */
type Outcome = "found" | "created" | "vanished";

/**
 * Checks the keys and makes the group. Arguments: `startAt` or "", and "running" if the group was there before.
 * Also gives `maxmemory`, and the eviction policy, if it could evict a stream.
 */
export const prepareScript: Script<[Outcome, maxMemory?: string, policy?: string]> =
  script(`#!lua flags=allow-oom
${PRELUDE}${EXPECT}${FIND}${QUEUE}${GROUP_INFO}
local start_at, running = ARGV[3], ARGV[4] == 'running'
for _, stream in ipairs(streams) do expect(stream, 'stream', 'XACK', group, '0-1') end
expect(state, 'hash', 'HSET', 'committed', '')
expect_queue()
if output then expect(output, 'stream', 'XADD', '*', 'data', '') end

local outcome = 'found'
if not group_on(source) then
  local done_up_to = running and '+' or start_at == '' and redis.call('HGET', state, 'committed')
  if done_up_to and redis.call('XRANGE', source, '-', done_up_to, 'COUNT', 1)[1] then return { 'vanished' } end
  redis.call('XGROUP', 'CREATE', source, group, (running or start_at == '') and '0' or start_at, 'MKSTREAM')
  redis.call('HDEL', state, 'committed', 'epoch')
  outcome = 'created'
end
if not group_on(replay) then redis.call('XGROUP', 'CREATE', replay, group, '0', 'MKSTREAM') end

local memory = redis.pcall('INFO', 'memory')
if type(memory) ~= 'string' or memory:find('maxmemory:0%s') then return { outcome } end
return { outcome, memory:match('maxmemory:(%d+)'), memory:match('maxmemory_policy:(allkeys%S+)') }`);
