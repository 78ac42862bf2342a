import { retrying } from "@spillway/core/adapter";
import { isPassingReply, toRedisError } from "./redis-error.ts";

/**
 * Makes a call on the caller's client, a few times if Redis says "not now". A lost connection is left to that
 * client's own retry settings.
 */
export async function runPatiently<T>(doing: string, call: () => Promise<T>): Promise<T> {
  try {
    return await retrying(call, { attempts: 6, retryIf: isPassingReply });
  } catch (error) {
    throw toRedisError(error, doing);
  }
}

/** For a call that someone is waiting on, since a client may wait for a frozen or stopped Redis for minutes. */
export async function answeredWithin<T>(seconds: number, doing: string, call: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    let left = seconds;
    // Counted in ticks, so that time in which this process was blocked is not held against Redis.
    timer = setInterval(() => {
      if (--left === 0) reject(toRedisError(new Error(`No answer from Redis in ${seconds} s`), doing));
    }, 1000);
  });
  try {
    return await Promise.race([call, silence]);
  } finally {
    clearInterval(timer);
  }
}
