/** An error that names the file and the cause, and keeps a system error's `code`, such as `ENOSPC`. */
export function fileError(action: string, path: string, cause: unknown): Error {
  const { message = String(cause), code } = Object(cause) as Partial<NodeJS.ErrnoException>;
  const reason = code === "EISDIR" ? "it is a directory. Give the path of a file." : message;
  return Object.assign(new Error(`Cannot ${action} ${path}: ${reason}`, { cause }), code && { code });
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}
