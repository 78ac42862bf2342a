import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, readPage } from "../support/pages.ts";
import { run, runExample, TSC } from "../support/run.ts";
import { newProject, type Project, tarball } from "./project.ts";
import { expectWorkingCommand } from "./use-command.ts";

const PACKAGES = readdirSync(join(ROOT, "packages"));

/** What only a user of that package should have to install. */
const ITS_OWN: Record<string, RegExp> = {
  file: /^(libsql|tinyglobby)$/,
  rxjs: /^rxjs$/,
  redis: /^ioredis$/,
  postgres: /^(pg|pg-copy-streams)$/,
  bigquery: /^(@google-cloud\/|@grpc\/|protobufjs$)/,
  sentry: /^@sentry\//,
  cli: /^(commander|hono|tsx)$/,
  "core's schema coders": /^(avsc|@bufbuild\/protobuf)$/,
};

function installedIn(project: Project): string[] {
  const paths = Object.keys(JSON.parse(project.read("package-lock.json")).packages);
  return paths.map((path) => path.split("node_modules/").at(-1)!);
}

/** CommonJS has no top-level `await`. The compiler turns the imports into `require`. */
function forCommonJs(code: string): string {
  const imports = /^import [^;]+;$/gm;
  return `${code.match(imports)!.join("\n")}\nvoid (async () => {\n${code.replace(imports, "")}\n})();`;
}

describe.concurrent("from release/", () => {
  test.for(PACKAGES.filter((name) => name !== "cli"))("%s works with core alone", async (name, context) => {
    const ours = [...new Set(["core", name])];
    const project = await newProject(context, [...ours.map(tarball), "@types/node@20"]);
    const installed = installedIn(project);
    expect(installed.filter((each) => each.startsWith("@spillway/"))).toHaveLength(ours.length);
    const others = Object.entries(ITS_OWN).filter(([owner]) => owner !== name);
    expect(installed.filter((each) => others.some(([, pattern]) => pattern.test(each)))).toEqual([]);

    if (name === "sentry") await project.install("@sentry/node@11");
    const { examples } = readPage(`packages/${name}/README.md`);
    for (const { line, code } of examples) {
      project.write(`${line}.mts`, code);
      project.write(`${line}.cts`, forCommonJs(code));
    }
    const files = (extension: string) => examples.map(({ line }) => `${line}.${extension}`);
    const tsc = (flags: string, ...inputs: string[]) =>
      project.run(TSC, ...`--strict --target es2023 --types node ${flags}`.split(" "), ...inputs);
    await tsc("--module preserve --moduleResolution bundler --noEmit", ...files("mts"));
    await tsc("--module nodenext", ...files("mts"), ...files("cts"));

    const runnable = examples.filter(({ label }) => label === "ts");
    expect(runnable).not.toEqual([]);
    for (const { line, output } of runnable) {
      for (const file of [`${line}.mjs`, `${line}.cjs`]) {
        const printed = await runExample(join(project.folder, file), context.signal);
        if (output !== undefined) expect(printed).toBe(output);
      }
    }
  });

  test("each of core's entries can be required", async (context) => {
    const project = await newProject(context, [tarball("core"), "avsc@5", "@bufbuild/protobuf@2"]);
    const { exports } = JSON.parse(project.read("node_modules/@spillway/core/package.json"));
    for (const entry of Object.keys(exports)) {
      const names = `Object.keys(require("@spillway/core${entry.slice(1)}")).length`;
      expect(Number(await project.run(process.execPath, "--print", names))).toBeGreaterThan(0);
    }
  });

  test("the command and its page work", async (context) => {
    await expectWorkingCommand(await newProject(context, ["core", "file", "redis", "cli"].map(tarball)));
  });

  test.for(PACKAGES)("%s is packed well", async (name, { signal }) => {
    const options = { cwd: ROOT, signal };
    const files = (await run("tar", ["-tzf", tarball(name)], options)).trim().split("\n");
    expect(files).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
    expect(files.filter((file) => /\.test\.|tsbuildinfo/.test(file))).toEqual([]);

    const tools = join(ROOT, "test/node_modules/.bin");
    await run(join(tools, "publint"), ["--strict", tarball(name)], options);
    // The command has no entry to import.
    if (name !== "cli") await run(join(tools, "attw"), ["--profile", "esm-only", tarball(name)], options);
  });
});
