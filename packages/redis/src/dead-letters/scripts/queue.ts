import { FACTS } from "./facts.ts";

/** Lua: names the first seven keys. */
export const QUEUE_KEYS = `
local dead, index, origins, facts, meta, rewrite, lock = unpack(KEYS)`;

/**
 * Lua, which needs `FIND` and the queue's keys:
 *
 * - `find_letter(entry)` gives a dead letter's fields.
 * - `stamp()` gives a text that changes whenever the dead letters do, and the newest one's entry.
 * - `has_facts()` tells whether `facts` has kept up with them. It has not if anything else has changed the stream.
 */
export const QUEUE_STATE = `
local function find_letter(entry) return find(dead, entry) or find(rewrite, entry) end
local EMPTY = '0 0-0'
local function stamp()
  local newest = redis.call('XREVRANGE', dead, '+', '-', 'COUNT', 1)[1]
    or redis.call('XREVRANGE', rewrite, '+', '-', 'COUNT', 1)[1] or { '0-0' }
  return redis.call('XLEN', dead) + redis.call('XLEN', rewrite) .. ' ' .. newest[1], newest[1]
end
local function has_facts() return redis.call('HGET', meta, 'stamp') == stamp() end`;

/** Lua: `expect_lock(key, token)` ends the script unless the token holds that lock, or is "". */
export const EXPECT_LOCK = `
local function expect_lock(key, token)
  if token ~= '' and (redis.call('GET', key) or ''):sub(1, #token) ~= token then
    error(redis.error_reply('LOCKLOST "' .. key .. '" is no longer held by this process'))
  end
end`;

/**
 * Lua, which needs `EXPECT`, `FIND` and the queue's keys. It includes `QUEUE_STATE`.
 *
 * - `expect_queue()` checks those keys.
 * - `release(key)` is for a failure that no longer holds its stored origin.
 * - `begin_change()` and `end_change()` go around any use of the following.
 * - `add_letter(id, json, key, text)` adds one whose origin, if `key` names one, is held already. Without `text`, its
 *   facts, the next question makes `facts` anew.
 * - `take_letter(entry)` deletes an entry, gives its facts, and leaves its origin held. `delete_letter(entry)` releases that too.
 * - `letter_storer(at, replaces)` reads letters from `ARGV[at]` on. Its function stores the next one, or skips it. One
 *   whose id is there already is stored only with `replaces`. That function may be given one that makes the origin.
 * - `make_change(at)` reads from `ARGV[at]` on how many ids and letters follow, and those. It removes and stores
 *   them, and gives the place of the next argument.
 */
export const QUEUE: string = `${QUEUE_STATE}${FACTS}
local LETTER_WIDTH, keeps_facts = 5, false
local function expect_queue()
  expect(dead, 'stream', 'XADD', '*', 'id', '')
  expect(dead, 'stream', 'XDEL', '0-1')
  expect(index, 'hash', 'HSET', 'id', '')
  expect(origins, 'hash', 'HINCRBY', 'id', 1)
  expect(origins, 'hash', 'HDEL', 'id')
  expect(meta, 'hash', 'HSET', 'id', '')
  expect(rewrite, 'stream', 'XLEN')
  expect(facts, 'zset', 'TYPE')
end
local function begin_change()
  local may = redis.acl_check_cmd
  if not (may('ZADD', facts, 0, '') and may('ZREM', facts, '') and may('ZRANGE', facts, 0, 0) and may('DEL', facts)) then
    return
  end
  local now = stamp()
  keeps_facts = now == EMPTY or now == redis.call('HGET', meta, 'stamp')
  if now == EMPTY then
    redis.call('DEL', facts)
    redis.call('HDEL', meta, 'unindexed')
  end
end
local function end_change()
  if keeps_facts then save_facts(true) end
  local now = stamp()
  if keeps_facts and now ~= EMPTY then redis.call('HSET', meta, 'stamp', now) else redis.call('HDEL', meta, 'stamp') end
end
local function release(key)
  local holders = 'holders:' .. key
  if redis.call('HINCRBY', origins, holders, -1) <= 0 then redis.call('HDEL', origins, key, holders) end
end
local function add_letter(id, json, key, text)
  local fields = { 'id', id, 'failure', json }
  if key ~= '' then fields[5], fields[6] = 'origin', key end
  local entry = redis.call('XADD', dead, '*', unpack(fields))
  redis.call('HSET', index, id, entry)
  keeps_facts = keeps_facts and text
  if keeps_facts then add_facts(entry, text) end
end
local function take_letter(entry)
  if redis.call('XDEL', dead, entry) == 0 then redis.call('XDEL', rewrite, entry) end
  return keeps_facts and drop_facts(entry)
end
local function delete_letter(entry)
  local fields = redis.call('HLEN', origins) > 0 and find_letter(entry)
  take_letter(entry)
  if fields and fields[6] then release(fields[6]) end
end
local function letter_storer(at, replaces)
  local origin
  return function(skip, make_origin)
    local id, json, text, key, given = unpack(ARGV, at, at + LETTER_WIDTH - 1)
    at = at + LETTER_WIDTH
    if given ~= '' then origin = given end
    local known = redis.call('HGET', index, id)
    known = known and find_letter(known) and known
    if skip or (known and not replaces) then return end
    if key ~= '' and redis.call('HINCRBY', origins, 'holders:' .. key, 1) == 1 then
      redis.call('HSET', origins, key, make_origin and make_origin() or origin)
    end
    add_letter(id, json, key, text)
    if known then delete_letter(known) end
  end
end
local function make_change(at)
  local removals, additions = tonumber(ARGV[at]), tonumber(ARGV[at + 1])
  local first_letter = at + 2 + removals
  if removals + additions == 0 then return first_letter end
  begin_change()
  for id = at + 2, first_letter - 1 do
    local entry = redis.call('HGET', index, ARGV[id])
    if entry then
      delete_letter(entry)
      redis.call('HDEL', index, ARGV[id])
    end
  end
  local store_next = letter_storer(first_letter)
  for _ = 1, additions do store_next() end
  end_change()
  return first_letter + LETTER_WIDTH * additions
end`;
