import { Console } from "node:console";
import { Writable } from "node:stream";
import type { CollectionComposer } from "@spillway/core";
import { errorMessage } from "@spillway/core/adapter";
import { isComposer } from "@spillway/core/internal";
import { pathProblem } from "../path-problem.ts";
import { printAside } from "../terminal/streams.ts";
import { importModule, isJavaScript } from "./import-module.ts";

/** Imports a module and gives its default export. With `fresh`, it and its imports are read again from disk. */
export async function loadPipeline(
  path: string,
  { fresh = false }: { readonly fresh?: boolean } = {},
): Promise<CollectionComposer<unknown>> {
  const problem = pathProblem(path, "file") ?? extensionProblem(path);
  if (problem) throw new Error(`Cannot load the pipeline ${path}: ${problem}`);
  keepConsoleOffOutput();

  const exported = await importModule(path, fresh).catch((cause: unknown) => {
    throw new Error(`Cannot load the pipeline ${path}: ${loadProblem(path, cause)}`, { cause });
  });
  if (isComposer(exported.default)) return exported.default;

  const named = Object.keys(exported).find((name) => isComposer(exported[name]));
  const found =
    exported.default === undefined ? "has no default export" : "has a default export that is not a composer";
  throw new Error(
    `${path} ${found}. End it with: export default ${named ?? "CollectionComposer.create().map(…)"};`,
  );
}

function extensionProblem(path: string): string | undefined {
  return /\.[cm]?[jt]sx?$/.test(path)
    ? undefined
    : "it is not a .js or .ts module. Check the order of the arguments.";
}

function loadProblem(path: string, error: unknown): string {
  const { name, code } = Object(error) as NodeJS.ErrnoException;
  const said = errorMessage(error).split("\nRequire stack:", 1)[0]!.trimEnd().replace(/\.?$/, ".");
  if (String(code).endsWith("MODULE_NOT_FOUND")) return `${said} Install it, or correct the import.`;
  if (said.includes("Top-level await"))
    return `${said} Add "type": "module" to package.json, or name the file .mts.`;
  // Node tells the place of a syntax error only as it exits.
  if (name === "SyntaxError" && isJavaScript(path)) return `${said} \`node ${path}\` shows where.`;
  return `${said} SPILLWAY_DEBUG=1 shows the stack.`;
}

/** A step's `console.log` would otherwise land among the outputs. */
function keepConsoleOffOutput(): void {
  const aside = new Writable({
    write(chunk: Buffer, _encoding, done) {
      printAside(chunk.toString());
      done();
    },
  });
  Object.assign(console, new Console(aside));
}
