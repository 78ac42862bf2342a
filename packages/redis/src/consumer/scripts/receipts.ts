import { type Script, script } from "../../client/script.ts";
import { GROUP_INFO, PRELUDE } from "./prelude.ts";

/** Arguments: a new epoch. Gives the group's, which changes when the group is made anew. */
export const epochScript: Script<string> = script(`#!lua flags=allow-oom
${PRELUDE}
redis.call('HSETNX', state, 'epoch', ARGV[3])
return redis.call('HGET', state, 'epoch')`);

type Bound = [oldestPending: string | null, lastDelivered: string];

/** Gives the epoch and how far each stream is done, or nothing while there is no epoch or no group. */
export const doneScript: Script<[epoch: string, source: Bound, replay: Bound] | null> =
  script(`#!lua flags=no-writes
${PRELUDE}${GROUP_INFO}
local reply = { redis.call('HGET', state, 'epoch') }
for number, stream in ipairs(streams) do
  local info = group_on(stream)
  if not (reply[1] and info) then return end
  reply[number + 1] = { redis.call('XPENDING', stream, group)[2], info['last-delivered-id'] }
end
return reply`);
