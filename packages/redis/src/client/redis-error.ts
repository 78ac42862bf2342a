/** Replies that mean "not now". Any other reply is a fault that trying again cannot mend. */
const PASSING_REPLY =
  /^(?:BUSY|CLUSTERDOWN|LOADING|MASTERDOWN|MISCONF|NOREPLICAS|OOM|READONLY|TRYAGAIN|UNBLOCKED|Too many Cluster redirections|ERR max number of clients)\b/;

/** Sentinel's refusal comes inside an error of the client's own. */
const BAD_LOGIN = /\b(?:WRONGPASS|NOAUTH)\b/;
const BAD_CERTIFICATE = /\bcertificate\b/;

/** A place in a script, and Redis's quotation of a command that it does not know, which may hold a password. */
const UNWANTED = /(?: script: \w+, on @user_script|, with args beginning with).*/s;

/** How ioredis words a lost connection: as advice on its own options. */
const CLIENT_GAVE_UP = /^(?:Reached the max retries per request|Stream isn't writeable|Cluster isn't ready)/;

const CURES: readonly (readonly [RegExp, string])[] = [
  [BAD_LOGIN, "Check the client's username and password."],
  [BAD_CERTIFICATE, "Check the host's name, and the client's tls option or NODE_EXTRA_CA_CERTS."],
  [/^NOPERM\b|can't (?:run|access)/, "Allow it in the ACL of the client's user."],
  [/^WRONGTYPE\b/, "Delete that key, or choose another name."],
  [
    /^OOM\b/,
    "Redis is full: raise maxmemory, purge dead letters, or give consume the trim option, which removes only finished entries.",
  ],
  [/^(?:LOCKLOST|CONFLICT)\b/, "Nothing more was stored. Run the same command again."],
  [/^READONLY\b/, "Connect to the primary, not to a replica."],
  [/^Connection is closed/, "Check that Redis is running, and close the client only after its last use."],
  [
    /^(?:Lost the connection|No answer|Command timed out|Socket timeout|All sentinels|Failed to refresh slots)|\bECONN|\bETIMEDOUT/,
    "Check that Redis is running and can be reached.",
  ],
  // What an older Redis makes of a script's `#!lua` line.
  [/unexpected symbol near '#'/, "Spillway needs Redis 7.0 or newer: upgrade the server."],
];

/**
 * An error of Redis or of the connection to it.
 *
 * @example
 * await consume(options).catch((error) => console.error(error instanceof RedisError ? error.message : error));
 */
export class RedisError extends Error {
  override readonly name = "RedisError";
  /** The first word of Redis's reply, such as `WRONGTYPE`, or a socket's code, such as `ECONNREFUSED`. */
  readonly code: string | undefined;
  /** Whether the same call may succeed later. */
  readonly retryable: boolean;

  /** Not for applications. */
  constructor(message: string, code: string | undefined, retryable: boolean) {
    super(message);
    this.code = code;
    this.retryable = retryable;
  }
}

/** Copies what is safe of a client's error, which holds the command's arguments: payloads, or a password. */
export function toRedisError(error: unknown, doing: string): RedisError {
  if (error instanceof RedisError) return error;
  const { name, message, code } = error as NodeJS.ErrnoException;
  const isReply = name === "ReplyError";
  const said = CLIENT_GAVE_UP.test(message)
    ? "Lost the connection to Redis."
    : (message || code || name).replace(UNWANTED, "").replace(/\.?$/, ".");
  const cure = CURES.find(([pattern]) => pattern.test(said))?.[1];
  return new RedisError(
    `Cannot ${doing}: ${said}${cure ? ` ${cure}` : ""}`,
    isReply ? said.split(" ", 1)[0] : code,
    isReply ? PASSING_REPLY.test(said) : !BAD_LOGIN.test(said) && !BAD_CERTIFICATE.test(said),
  );
}

/** Whether Redis itself answered "not now", as opposed to not answering. */
export function isPassingReply(error: unknown): boolean {
  return PASSING_REPLY.test((error as Error).message);
}
