import { type BigIntStats, fstatSync, statSync } from "node:fs";

/**
 * Stats a path or a file descriptor. Node's `realpathSync` looks at the last plain stat, and stops following links if
 * that was a pipe's, so that the next `require` cannot find a package that pnpm has linked. A bigint stat is kept apart.
 */
export function statOf(file: string | number): BigIntStats {
  return typeof file === "number" ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
}
