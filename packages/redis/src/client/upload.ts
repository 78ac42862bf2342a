// One very large command cannot be told from a dead connection, keeps lease renewals waiting behind it, and may be
// over the server's limits. So a script's large arguments go to a key in pieces, and the script reads them from there.
import { randomUUID } from "node:crypto";
import { MAX_WRITE_BYTES } from "./batches.ts";
import type { Argument, RedisClient } from "./client.ts";
import { keyBeside } from "./keys.ts";

const PIECE_BYTES = MAX_WRITE_BYTES / 2;
const LENGTH_BYTES = 4;

/** Lua: replaces `ARGV`, which holds the number of pieces, by the arguments in the last of `KEYS`. */
export const READ_UPLOAD = `
local KEYS, ARGV = (function()
  local upload, pieces, args = KEYS[#KEYS], {}, {}
  if redis.call('HLEN', upload) ~= tonumber(ARGV[1]) then
    error(redis.error_reply('TRYAGAIN a large write was cut off'))
  end
  for number = 1, ARGV[1] do pieces[number] = redis.call('HGET', upload, number) end
  redis.call('DEL', upload)
  local packed, at = table.concat(pieces), 1
  while at <= #packed do args[#args + 1], at = struct.unpack('>I4c0', packed, at) end
  return { unpack(KEYS, 1, #KEYS - 1) }, args
end)()`;

/** Whether arguments are well over what a batch is cut to. */
export function isLarge(args: readonly Argument[]): boolean {
  let size = 0;
  for (const argument of args) if (typeof argument !== "number") size += argument.length;
  return size > 2 * MAX_WRITE_BYTES;
}

interface Steps<Reply> {
  add(key: string, number: number, piece: Buffer): Promise<unknown>;
  run(key: string, count: number): Promise<Reply>;
}

/** Uploads arguments to a key in the slot of `neighbour`, and runs the script that reads them. */
export async function withUpload<Reply>(
  redis: RedisClient,
  neighbour: string,
  args: readonly Argument[],
  steps: Steps<Reply>,
): Promise<Reply> {
  const key = keyBeside(redis, neighbour, `upload:${randomUUID()}`);
  try {
    let count = 0;
    for (const piece of piecesOf(args)) await steps.add(key, ++count, piece);
    return await steps.run(key, count);
  } catch (error) {
    // It may be what fills Redis. If this fails too, it expires.
    redis.del(key).catch(() => {});
    throw error;
  }
}

/** Each argument after its length, cut anywhere. */
function* piecesOf(args: readonly Argument[]): Generator<Buffer, void> {
  let piece = Buffer.allocUnsafe(PIECE_BYTES);
  let used = 0;
  const length = Buffer.alloc(LENGTH_BYTES);
  for (const argument of args) {
    const bytes = Buffer.isBuffer(argument) ? argument : Buffer.from(String(argument));
    length.writeUInt32BE(bytes.length);
    for (const part of [length, bytes]) {
      for (let at = 0; at < part.length; ) {
        const copied = part.copy(piece, used, at);
        at += copied;
        used += copied;
        if (used < PIECE_BYTES) continue;
        yield piece;
        [piece, used] = [Buffer.allocUnsafe(PIECE_BYTES), 0];
      }
    }
  }
  yield piece.subarray(0, used);
}
