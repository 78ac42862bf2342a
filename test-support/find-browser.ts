import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe } from "vitest";

/** A browser that is installed, or should be. */
interface InstalledBrowser {
  /** Throws if it is missing. */
  path(): string;
  /** `describe` for tests that need it. Without it they are skipped, but under `CI` they fail. */
  readonly describe: (name: string, tests: () => void) => void;
}

/** Looks for a browser where an environment variable says, and then on PATH. */
export function findBrowser(program: string, variable: string): InstalledBrowser {
  const missing = `${program} was not found. Put it on PATH, or its full path in ${variable}.`;
  const found =
    process.env[variable] ||
    (process.env.PATH ?? "")
      .split(delimiter)
      .map((folder) => join(folder, program))
      .find((path) => existsSync(path));
  return {
    path() {
      if (!found) throw new Error(missing);
      return found;
    },
    describe(name, tests) {
      const skip = !found && !process.env.CI;
      if (skip) console.warn(`Skipping "${name}". ${missing}`);
      describe.skipIf(skip)(name, tests);
    },
  };
}
