import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { errorMessage } from "@spillway/core/adapter";

/** Where a worker finds a value. Beam sends functions as text, which would lose all that they refer to. */
export interface ModuleExport {
  /** A file's URL, a path that starts with `/` or `.`, or a package's name. It must be valid on each worker. */
  readonly module: string | URL;
  /** The default export, unless another is named. */
  readonly export?: string | undefined;
}

/** The same as JSON. */
export interface ExportName {
  readonly module: string;
  readonly export: string;
}

export function exportName(caller: string, { module, export: name = "default" }: ModuleExport): ExportName {
  if ((module instanceof URL || (typeof module === "string" && module)) && typeof name === "string") {
    return { module: String(module), export: name };
  }
  throw new TypeError(
    `${caller} takes the names of a module and its export, which each worker loads: { module: "./orders.js", export: "pipeline" }.`,
  );
}

/** Short, and the same on every machine. */
export const transformName = (kind: string, { module, export: name }: ExportName): string =>
  `${kind}(${module.split(/[/\\]/).at(-1)}#${name})`;

export const describeExport = ({ module, export: name }: ExportName): string =>
  `The export "${name}" of ${module}`;

export async function loadExport({ module, export: name }: ExportName): Promise<unknown> {
  const specifier = /^(?:[./\\]|[a-z]:\\)/i.test(module) ? pathToFileURL(resolve(module)).href : module;
  let exports: Record<string, unknown>;
  try {
    exports = (await import(specifier)) as Record<string, unknown>;
  } catch (cause) {
    throw new Error(`A Beam worker in ${process.cwd()} cannot load ${module}: ${errorMessage(cause)}`, {
      cause,
    });
  }
  if (name in exports) return exports[name];
  throw new TypeError(
    `${module} has no export "${name}". It has: ${Object.keys(exports).join(", ") || "none"}.`,
  );
}
