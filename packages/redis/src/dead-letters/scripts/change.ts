import { EXPECT, FIND, type Script, script } from "../../client/script.ts";
import { APPENDER } from "../../output-fields.ts";
import { EXPECT_LOCK, QUEUE, QUEUE_KEYS } from "./queue.ts";

const PRELUDE = `${QUEUE_KEYS}${EXPECT}${EXPECT_LOCK}${FIND}${QUEUE}`;

/** Arguments: the token that must hold the queue's lock or "", then a change. */
export const changeScript: Script<null> = script(`#!lua
${PRELUDE}
expect_lock(lock, ARGV[1])
expect_queue()
make_change(2)`);

/**
 * One commit of a job. A repeat changes nothing.
 *
 * Further keys: the job's lock, and the output stream if there is one. Arguments: the tokens of the queue's lock and
 * of the job's, the job's name, the ids of its last commit and of this one, its state, a change, a JSON list of the
 * outputs' widths, then the outputs.
 */
export const jobCommitScript: Script<null> = script(`#!lua
${PRELUDE}${APPENDER}
local job_lock, output = unpack(KEYS, 8)
local queue_token, job_token, job, last_commit, this_commit, state = unpack(ARGV, 1, 6)
local stored_commit = redis.call('HGET', meta, 'commit:' .. job) or ''
if stored_commit == this_commit then return end
expect_lock(lock, queue_token)
expect_lock(job_lock, job_token)
if stored_commit ~= last_commit then return redis.error_reply('CONFLICT its last commit is no longer the one in Redis') end
expect_queue()
if output then expect(output, 'stream', 'XADD', '*', 'data', '') end

local at = make_change(7)
local append = appender(output, at + 1)
for _, width in ipairs(cjson.decode(ARGV[at])) do append(width) end
redis.call('HSET', meta, 'commit:' .. job, this_commit, 'state:' .. job, state)`);

/** Further keys: as for a commit. Arguments: a job's name. Checks the output stream, and gives the last commit. */
export const lastJobCommitScript: Script<[id: string | null, state: string | null]> =
  script(`#!lua flags=allow-oom
${QUEUE_KEYS}${EXPECT}
if KEYS[9] then expect(KEYS[9], 'stream', 'XADD', '*', 'data', '') end
return redis.call('HMGET', meta, 'commit:' .. ARGV[1], 'state:' .. ARGV[1])`);
