import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { cleanTraces } from "./clean-traces.ts";

export type Exports = Record<string, unknown>;

let compiling: Promise<void> | undefined;

/** The exports of a JavaScript or TypeScript module. */
export async function importModule(path: string): Promise<Exports> {
  const file = realpathSync(path);
  cleanTraces();
  if (!/\.[cm]?js$/.test(file)) await (compiling ??= compileTypeScript());
  return loadAs(file, file);
}

/** The exports of a package, as the module at `path` gets them. */
export function importFrom(path: string, name: string): Promise<Exports> {
  const file = realpathSync(path);
  return loadAs(file, createRequire(file).resolve(name));
}

async function loadAs(importer: string, file: string): Promise<Exports> {
  // Through `import`, compiled CommonJS would have no line numbers in its traces.
  const exported: Exports =
    compiling && isCommonJs(importer)
      ? { default: createRequire(importer)(file) }
      : await import(pathToFileURL(file).href);
  // Compiled to CommonJS, a module's exports arrive as its default.
  const inner = exported.default as Exports | null | undefined;
  return inner?.__esModule ? inner : exported;
}

/** Stays on, since a job's parts may import more when they are first needed. */
async function compileTypeScript(): Promise<void> {
  const [commonJs, modules] = await Promise.all([import("tsx/cjs/api"), import("tsx/esm/api")]);
  commonJs.register();
  modules.register();
}

function isCommonJs(file: string): boolean {
  const kind = /\.([cm])[jt]s$/.exec(file)?.[1];
  return kind ? kind === "c" : packageType(dirname(file)) !== "module";
}

function packageType(folder: string): unknown {
  const manifest = join(folder, "package.json");
  if (existsSync(manifest)) return JSON.parse(readFileSync(manifest, "utf8")).type;
  return dirname(folder) === folder ? undefined : packageType(dirname(folder));
}
