// For some pages only: PAGES="README.md docs/file.md" vitest run test/docs
import { existsSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasRedis } from "../packages/redis/test/redis-server.ts";
import { hasPostgres } from "../test-support/postgres.ts";
import { type Example, pagePaths, ROOT, readPage } from "./support/pages.ts";
import { run, runExample, scratchFolder, TSC } from "./support/run.ts";

const pages = (process.env.PAGES?.split(" ") ?? pagePaths()).map((path) => ({ path, ...readPage(path) }));
const moduleName = (path: string, { line }: Example) => `${path.replace(/\W/g, "-")}-${line}`;

const project = scratchFolder();
let typeErrors: string[] = [];

beforeAll(async () => {
  for (const { path, examples } of pages) {
    for (const example of examples) {
      // Padded, so that an error's line is its line on the page.
      writeFileSync(
        join(project, `${moduleName(path, example)}.mts`),
        "\n".repeat(example.line) + example.code,
      );
    }
  }
  if (pages.every(({ examples }) => examples.length === 0)) return;
  const compilerOptions = {
    strict: true,
    target: "es2023",
    module: "nodenext",
    types: ["node"],
    skipLibCheck: true,
  };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  symlinkSync(join(ROOT, "test/node_modules"), join(project, "node_modules"), "junction");
  await run(TSC, ["--pretty", "false"], { cwd: project }).catch((error) => {
    typeErrors = error.stdout.trim().split(/\n(?! )/);
    if (!typeErrors.every((text) => /^\S+-\d+\.mts\(/.test(text))) throw error;
  });
});

afterAll(() => rmSync(project, { recursive: true }));

describe.concurrent.for(pages.map((page) => [page.path, page] as const))(
  "%s",
  ([, { path, examples, links }]) => {
    for (const example of examples) {
      test(`the example at line ${example.line}`, async ({ signal, skip }) => {
        const name = moduleName(path, example);
        expect(["ts", "ts check"]).toContain(example.label);
        expect(typeErrors.filter((text) => text.startsWith(`${name}.mts(`)).join("\n")).toBe("");
        if (example.label === "ts check") return;

        skip(
          example.code.includes("REDIS_URL") && !hasRedis && !process.env.CI,
          "redis-server was not found",
        );
        skip(
          example.code.includes("DATABASE_URL") && !hasPostgres && !process.env.CI,
          "Postgres was not found",
        );
        const output = await runExample(join(project, `${name}.mjs`), signal);
        if (example.output !== undefined) expect(output).toBe(example.output);
      });
    }

    test("relative links resolve", () => {
      const broken = links.filter((link) => {
        if (URL.canParse(link)) return false;
        const [file, anchor] = link.split("#").map(decodeURIComponent);
        const target = file ? join(dirname(path), file) : path;
        if (!existsSync(join(ROOT, target))) return true;
        return anchor !== undefined && target.endsWith(".md") && !readPage(target).anchors.includes(anchor);
      });
      expect(broken).toEqual([]);
    });
  },
);
