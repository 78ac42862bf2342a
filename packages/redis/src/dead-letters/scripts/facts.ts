/** A bucket takes no more lines once it is this long. Each removal writes one anew. */
const BUCKET_BYTES = 8192;

/**
 * Lua for the key `facts`: a line for each dead letter, which starts with its place. The members of that sorted set are
 * buckets of consecutive lines, since Redis gives a few long strings many times faster than many short ones.
 *
 * - `add_facts(entry, text)` is for entries in ascending order that lie outside the range of any bucket.
 * - `drop_facts(entry)` gives the line's text, and nothing for an entry that has no line.
 * - `save_facts(appends)` must follow them. `appends` says that the lines come after all the others.
 */
export const FACTS: string = `
local function place_of(entry)
  local ms, sequence = entry:match('(%d+)-(%d+)')
  return string.char(96 + #ms) .. ms .. '-' .. string.char(96 + #sequence) .. sequence .. '\\t'
end
local added, stored_bucket, bucket = {}, nil, nil
local function close_bucket()
  if bucket == stored_bucket then return end
  redis.call('ZREM', facts, stored_bucket)
  if bucket ~= '' then redis.call('ZADD', facts, 0, bucket) end
  stored_bucket, bucket = nil, nil
end
local function add_facts(entry, text)
  added[#added + 1] = place_of(entry) .. text .. '\\n'
end
local function drop_facts(entry)
  local place = place_of(entry)
  local function cut()
    local at = bucket and (bucket:sub(1, #place) == place and 0 or bucket:find('\\n' .. place, 1, true))
    if not at then return end
    local line_end = bucket:find('\\n', at + 1, true)
    local text = bucket:sub(at + #place + 1, line_end - 1)
    bucket = bucket:sub(1, at) .. bucket:sub(line_end + 1)
    return text
  end
  local text = cut()
  if text then return text end
  close_bucket()
  stored_bucket = redis.call('ZRANGE', facts, '(' .. place .. '\\255', '-', 'BYLEX', 'REV', 'LIMIT', 0, 1)[1]
  bucket = stored_bucket
  text = cut()
  for at = text and 0 or #added, 1, -1 do
    if added[at]:sub(1, #place) == place then return table.remove(added, at):sub(#place + 1, -2) end
  end
  return text
end
local function save_facts(appends)
  close_bucket()
  local last = appends and #added > 0 and redis.call('ZRANGE', facts, -1, -1)[1]
  local lines, size = {}, 0
  if last and #last < ${BUCKET_BYTES} then
    redis.call('ZREM', facts, last)
    lines, size = { last }, #last
  end
  for at, line in ipairs(added) do
    lines[#lines + 1], size = line, size + #line
    if size >= ${BUCKET_BYTES} or at == #added then
      redis.call('ZADD', facts, 0, table.concat(lines))
      lines, size = {}, 0
    end
  end
end`;
