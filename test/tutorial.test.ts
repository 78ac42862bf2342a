import { mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { marked, type Tokens } from "marked";
import { expect, test } from "vitest";
import { describeWithPostgres, postgresProgram } from "../test-support/postgres.ts";
import { ROOT } from "./support/pages.ts";
import { run, scratchFolder } from "./support/run.ts";

const psql = postgresProgram("psql");
const blocks = marked
  .lexer(readFileSync(join(ROOT, "docs/tutorial.md"), "utf8"))
  .filter((token): token is Tokens.Code => token.type === "code");

/** A folder as the page's `npm install` leaves it, with links in place of copies. */
function newProject(): string {
  const folder = scratchFolder();
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  for (const name of ["@spillway", "pg"])
    symlinkSync(realpathSync(join(ROOT, "test/node_modules", name)), join(folder, "node_modules", name));
  symlinkSync(join(ROOT, "packages/cli/bin/spillway.js"), join(folder, "node_modules/.bin/spillway"));
  writeFileSync(join(folder, "package.json"), "{}");
  return folder;
}

/** The page shows a terminal, which gives ages for times and cuts long cells. Where a crash falls changes the counts. */
function patternOf(printed: string): RegExp {
  const pattern = printed
    .trim()
    .replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")
    .replace(/^.* Earlier runs did .*$/m, (line) => line.replace(/\d+( \w+?s?\b)?/g, "\\d+(?: \\w+)?"))
    .replaceAll("just now", "\\S+Z")
    .replaceAll("…", ".*")
    .replace(/ {2,}/g, " +");
  return new RegExp(`^${pattern}$`);
}

describeWithPostgres("docs/tutorial.md", (newUrl) => {
  test.skipIf(!psql && !process.env.CI)(
    "each command prints what the page shows",
    { timeout: 180_000 },
    async ({ onTestFinished, signal }) => {
      const cwd = newProject();
      onTestFinished(() => rmSync(cwd, { recursive: true }));
      const env = {
        PATH: [dirname(psql!), process.env.PATH].join(delimiter),
        HOME: cwd,
        // psql does not read a plus sign in a URL as a space.
        DATABASE_URL: (await newUrl()).replaceAll("+", "%20"),
        npm_config_offline: "true",
        npm_config_update_notifier: "false",
      };
      const job = join(cwd, "job.ts");

      for (const { lang, text } of blocks) {
        if (lang === "csv") writeFileSync(join(cwd, "orders.csv"), `${text}\n`);
        if (lang === "ts check") writeFileSync(job, text);
        if (lang === "diff") {
          const [before, after] = text.split("\n").map((line) => line.slice(1));
          writeFileSync(job, readFileSync(job, "utf8").replace(before, after));
        }
        if (lang !== "console") continue;
        for (const [command, ...lines] of text
          .split(/^\$ /m)
          .slice(1)
          .map((part) => part.split("\n"))) {
          const ended = run("sh", ["-c", `exec 2>&1; ${command}`], { cwd, env, signal });
          // How a kill is reported depends on the shell.
          if (lines[0] === "Killed") await expect(ended).rejects.toThrow();
          else expect((await ended).replace(/ +$/gm, "").trim()).toMatch(patternOf(lines.join("\n")));
        }
      }
    },
  );
});
