import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

export const HOW_TO_GET_POSTGRES =
  "Install Postgres with `apt install postgresql` or `brew install postgresql`, or set DATABASE_URL.";

const DEBIAN_FOLDER = "/usr/lib/postgresql";

/** The path of a program such as `initdb`. Debian keeps the server's programs off PATH. */
export function postgresProgram(name: string): string | undefined {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER) : [];
  const debian = versions
    .sort((a, b) => Number(b) - Number(a))
    .map((each) => join(DEBIAN_FOLDER, each, "bin"));
  return [...debian, ...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/** Whom to run a server as. Postgres and PgBouncer refuse to run as root. */
export function serverAccount(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}
