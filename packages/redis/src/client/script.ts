import { createHash } from "node:crypto";
import type { Argument, RedisClient } from "./client.ts";
import { isLarge, READ_UPLOAD, withUpload } from "./upload.ts";

/** Sends a Lua script with its keys and arguments, and gives its reply. */
export type Script<Reply> = (
  redis: RedisClient,
  keys: readonly string[],
  args: readonly Argument[],
  options?: {
    /** Runs it although Redis has reached `maxmemory`. */
    readonly evenWhenFull?: boolean;
  },
) => Promise<Reply>;

type Send = (redis: RedisClient, keys: readonly string[], args: readonly Argument[]) => Promise<unknown>;

const ALLOW_OOM = "#!lua flags=allow-oom";

/**
 * A script, whose first line gives its flags. Unlike `defineCommand`, this leaves the client as it is. With `binary`,
 * strings in the reply are Buffers. Large arguments are uploaded in pieces first.
 */
export function script<Reply>(lua: string, { binary = false }: { binary?: boolean } = {}): Script<Reply> {
  const ownFlags = lua.slice(0, lua.indexOf("\n"));
  const body = lua.slice(ownFlags.length);
  const variants = new Map<string, Send>();
  const variant = (head: string): Send =>
    variants.get(head) ?? variants.set(head, sender(head + body, binary)).get(head)!;

  return (redis, keys, args, { evenWhenFull = false } = {}) => {
    const flags = evenWhenFull ? ALLOW_OOM : ownFlags;
    if (flags.includes("no-writes") || !isLarge(args))
      return variant(flags)(redis, keys, args) as Promise<Reply>;
    return withUpload(redis, keys[0]!, args, {
      add: (key, number, piece) =>
        addPiece(redis, [key], [number, piece], { evenWhenFull: flags === ALLOW_OOM }),
      run: (key, count) => variant(flags + READ_UPLOAD)(redis, [...keys, key], [count]) as Promise<Reply>,
    });
  };
}

/** Keys: an upload. Arguments: a piece's number, and the piece. What a killed process leaves expires. */
const addPiece: Script<null> = script(`#!lua
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], 60)`);

/** Sends a script by its hash, and in full when Redis has not cached it. */
function sender(lua: string, binary: boolean): Send {
  const sha = createHash("sha1").update(lua).digest("hex");
  return async (redis, keys, args) => {
    const send = (command: string, body: string): Promise<unknown> => {
      const all = ([body, keys.length] as Argument[]).concat(keys, args);
      return binary ? redis.callBuffer(command, all) : redis.call(command, all);
    };
    try {
      return await send("evalsha", sha);
    } catch (error) {
      if (!(error as Error).message.startsWith("NOSCRIPT")) throw error;
      return send("eval", lua);
    }
  };
}

/** Lua: `expect(key, kind, command, ...)`. Scripts have no rollback, so each write is checked before the first. */
export const EXPECT = `
local function expect(key, kind, command, ...)
  local found = redis.call('TYPE', key).ok
  if found ~= kind and found ~= 'none' then
    error(redis.error_reply('WRONGTYPE "' .. key .. '" holds a ' .. found .. ', not a ' .. kind))
  end
  if not redis.acl_check_cmd(command, key, ...) then
    error(redis.error_reply('NOPERM this user may not run ' .. command .. ' on "' .. key .. '"'))
  end
end`;

/** Lua: `find(stream, id)` gives an entry's fields, or nothing once it is trimmed or deleted. */
export const FIND = `
local function find(stream, id)
  local entry = redis.call('XRANGE', stream, id, id)[1]
  return entry and entry[2]
end`;

/** Lua: `record(list)` turns a reply of names and values into a table. */
export const RECORD = `
local function record(list)
  local fields = {}
  for at = 1, #list, 2 do fields[list[at]] = list[at + 1] end
  return fields
end`;
