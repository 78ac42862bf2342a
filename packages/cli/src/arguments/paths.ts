import { UsageError } from "../usage-error.ts";

/** Stands for standard input or output. */
export const STANDARD = "-";

export function isUrl(location: string): boolean {
  return /^(rediss?|postgres(ql)?):|[a-z\d]{2}:\/\//i.test(location);
}

export function isModule(location: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(location) && !isUrl(location);
}

/** Refuses a URL, which would become a folder named after its password. Each key names an argument. */
export function requirePaths(paths: Record<string, string | readonly string[] | undefined>): void {
  for (const [argument, given = []] of Object.entries(paths)) {
    for (const path of [given].flat()) {
      if (path === "") throw new UsageError(`${argument} is empty. Give a path.`);
      if (!isUrl(path)) continue;
      const cure = /^--(in|out)put$/.test(argument)
        ? " To reach a database or a server, name it in a job's module, with defineJob."
        : "";
      throw new UsageError(`${argument} takes a path, and was given a URL.${cure}`);
    }
  }
}
