import { type BigIntStats, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { statOf } from "../stat-of.ts";
import { UsageError } from "../usage-error.ts";

const MOST_LINKS = 40;

/** Refuses two roles for one file, by whatever link or redirection. Each role has a path or a file descriptor. */
export function requireDistinctFiles(files: Record<string, string | number | undefined>): void {
  const roles = new Map<string, string>();
  for (const [role, file] of Object.entries(files)) {
    const identity = file === undefined ? undefined : identify(file);
    if (identity === undefined) continue;
    const earlier = roles.get(identity);
    if (earlier) {
      const named = [file, files[earlier]].find((path) => typeof path === "string");
      throw new UsageError(
        `The ${earlier} and the ${role} are the same file${named ? `, ${named}` : ""}. Give each its own.`,
      );
    }
    roles.set(identity, role);
  }
}

/** Terminals, pipes and `/dev/null` have no identity here, since they can be shared. */
function identify(file: string | number): string | undefined {
  let stats: BigIntStats;
  try {
    stats = statOf(file);
  } catch {
    return typeof file === "string" ? futurePath(resolve(file)) : undefined;
  }
  return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Where a file that does not exist yet would be created. */
function futurePath(path: string, links = 0): string {
  const folder =
    attempt(() => realpathSync(dirname(path))) ??
    (dirname(path) === path ? path : futurePath(dirname(path), links));
  const target = links < MOST_LINKS && attempt(() => readlinkSync(path));
  return target ? futurePath(resolve(folder, target), links + 1) : join(folder, basename(path));
}

function attempt(look: () => string): string | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
