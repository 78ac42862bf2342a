/**
 * Why a run or a queue cannot go on, such as a missing table, a denied right or a server that stays away.
 *
 * @example
 * if (error instanceof PostgresError && error.code === "42P01") await migrate();
 */
export class PostgresError extends Error {
  override readonly name = "PostgresError";
  /** The SQLSTATE or, for a connection, a code such as `ECONNREFUSED`. */
  readonly code: string | undefined;

  constructor(message: string, code?: string) {
    super(message);
    this.code = code;
  }
}
