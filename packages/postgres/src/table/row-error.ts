/** What a refusal is about, besides its SQLSTATE. */
interface Subject {
  readonly column?: string | undefined;
  readonly constraint?: string | undefined;
  /** The server's words about this one row. */
  readonly detail?: string | undefined;
}

/**
 * Why one row was not stored. Its message is the same for all rows with that fault, and what the server said of this
 * one is in its `cause`.
 *
 * @example
 * const [refusal] = await sink.write([{ id: 1 }, { id: 1 }]);
 * if (refusal?.error instanceof RowError) console.log(refusal.error.code, refusal.error.constraint);
 */
export class RowError extends Error {
  override readonly name = "RowError";
  /** The SQLSTATE. */
  readonly code: string;
  readonly column: string | undefined;
  readonly constraint: string | undefined;

  constructor(code: string, message: string, { column, constraint, detail }: Subject = {}) {
    // A stack would show only this package's own calls, and taking it costs more than finding the row.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    // A fingerprint takes a word with a digit for data. As a cause's code, `check1` and `check2` are told apart.
    const name = constraint ?? column;
    const cause = (name ?? detail) && Object.assign(new Error(detail ?? message), { code: name ?? code });
    super(message, cause ? { cause } : undefined);
    Error.stackTraceLimit = stackTraceLimit;
    this.code = code;
    this.column = column;
    this.constraint = constraint;
  }
}
