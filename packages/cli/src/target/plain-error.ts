const CLIENT_GAVE_UP = /Reached the max retries per request limit.*?for details\./;
const KEPT_IN_ERROR = /did not store its failures, which are in this error's "failures"/;

/** Rewords advice meant for a program: ioredis's options, and an error's fields. Nobody at the command has those. */
export function plainError(error: unknown, targetName: string): unknown {
  const { message, cause } = Object(error) as Error;
  if (typeof message !== "string") return error;
  const plain = message
    .replace(CLIENT_GAVE_UP, () => `Lost the connection to ${targetName}. Check that Redis is running.`)
    .replace(KEPT_IN_ERROR, "could not store failures");
  return plain === message ? error : new Error(plain, { cause });
}
