import { isUrl } from "../arguments/paths.ts";
import { UsageError } from "../usage-error.ts";
import type { OpenQueue, OpenQueueOptions } from "./queue.ts";

/** Opens the queue at a file path or a `redis://` URL, and loads only the adapter that it needs. */
export async function openQueue(location: string, options: OpenQueueOptions): Promise<OpenQueue> {
  if (/^rediss?:/i.test(location))
    return (await import("./open-redis-queue.ts")).openRedisQueue(location, options);
  if (isUrl(location)) {
    throw new UsageError(
      "A queue's URL must be like redis://HOST:PORT/DB. For a queue elsewhere, such as in Postgres, give a job's module.",
    );
  }
  if ((options.stream ?? options.group ?? options.key) !== undefined) {
    throw new UsageError("--stream, --group and --key are for Redis. Give the queue as redis://HOST:PORT.");
  }
  return (await import("./open-file-queue.ts")).openFileQueue(location, options);
}

/** The queue's path, if it is a file. */
export function queueFile(location: string): string | undefined {
  return isUrl(location) ? undefined : location;
}
