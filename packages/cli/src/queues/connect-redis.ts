import { Redis } from "ioredis";
import { UsageError } from "../usage-error.ts";

const CONNECT_TIMEOUT_MS = 5000;
const REPLY_TIMEOUT_MS = 30_000;

/** A connection, and the server's address without its credentials. */
export interface RedisConnection {
  readonly redis: Redis;
  readonly server: string;
}

/** Connects at the first try or not at all. A connection lost later is tried again, and commands wait a while for it. */
export async function connectRedis(location: string): Promise<RedisConnection> {
  const { url, username, password } = parseUrl(location);
  const server = `${url.protocol}//${url.host}${url.pathname}`;
  let connected = false;
  const redis = new Redis(url.href, {
    username,
    password: password || process.env.REDIS_PASSWORD || process.env.REDISCLI_AUTH,
    lazyConnect: true,
    socketTimeout: REPLY_TIMEOUT_MS,
    retryStrategy: (attempt) => (connected ? Math.min(attempt * 100, 1000) : null),
    maxRetriesPerRequest: 8,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      // Only the event names the cause. It also tells of a database out of range, where ioredis would go on with 0.
      redis.on("error", reject);
      timer = setTimeout(
        reject,
        CONNECT_TIMEOUT_MS,
        new Error(`no answer in ${CONNECT_TIMEOUT_MS / 1000} s`),
      );
      redis.connect().then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    // Not chained: the client's error holds the command that failed, which may be AUTH.
    throw new Error(`Cannot connect to ${server}: ${connectionProblem(error as NodeJS.ErrnoException)}`);
  } finally {
    clearTimeout(timer);
  }
  connected = true;
  return { redis, server };
}

function parseUrl(location: string): { url: URL; username: string; password: string } {
  try {
    const url = new URL(location);
    // An unescaped character can push the end of a password into the path, the query or the fragment.
    if (
      /^rediss?:$/.test(url.protocol) &&
      url.hostname &&
      /^\/?\d*$/.test(url.pathname) &&
      !url.hash &&
      !url.search.includes("@")
    ) {
      const credentials = {
        username: decodeURIComponent(url.username),
        password: decodeURIComponent(url.password),
      };
      url.username = url.password = "";
      return { url, ...credentials };
    }
  } catch {
    // Refused below, unquoted.
  }
  throw new UsageError(
    "The queue's URL must be like redis://HOST:PORT/DB, or rediss:// for TLS. Percent-encode a password in it, or put that in REDIS_PASSWORD.",
  );
}

function connectionProblem({ message, code }: NodeJS.ErrnoException): string {
  if (message.startsWith("NOAUTH")) return "it wants a password. Set REDIS_PASSWORD.";
  if (message.startsWith("WRONGPASS"))
    return "it refused the user or password. Check REDIS_PASSWORD, or those in the URL.";
  if (message.includes("DB index")) return "it has no such database. Check the number at the end of the URL.";
  if (code === "ECONNREFUSED") return "nothing listens there. Start Redis, or check the host and port.";
  // A protocol error quotes whatever answered.
  return `${(message || code || "").split(/\.(?: |$)/, 1)[0]}. Check the host and port, and use rediss:// if the server wants TLS.`;
}
