import { spawnSync } from "node:child_process";
import { errorMessage } from "@spillway/core/adapter";

/** A place in a script, as a stack gives it, outside Node and any package. */
const OWN_PLACE = /(?:^|\(|at )(?:file:\/\/)?((?:\/|[A-Z]:\\)(?!.*node_modules).*?\.[cm]?[jt]sx?:\d+)/m;

/** Why a module could not be loaded, where, and what to do. */
export function loadProblem(path: string, error: unknown): string {
  const { name, code, stack } = Object(error) as NodeJS.ErrnoException;
  const said = errorMessage(error).split("\nRequire stack:", 1)[0]!.trimEnd().replace(/\.?$/, "");
  if (String(code).endsWith("MODULE_NOT_FOUND")) return `${said}. Install it, or correct the import.`;
  if (said.includes("Top-level await"))
    return `${said}. Add "type": "module" to package.json, or name the file .mts.`;
  // The compiler's message has the place in it.
  if (name === "TransformError") return `${said}.`;

  const trace = String(stack);
  const isParsing = name === "SyntaxError" && /^SyntaxError.*\n\s+at \S+ \(node:/.test(trace);
  const place = OWN_PLACE.exec(isParsing ? syntaxReport(path) : trace)?.[1];
  if (place) return `${said}, at ${place}. SPILLWAY_DEBUG=1 shows the stack.`;
  return `${said}. ${isParsing ? `\`node ${path}\` shows where.` : "SPILLWAY_DEBUG=1 shows the stack."}`;
}

/** Node tells the place of a syntax error in an ES module only as it exits. */
function syntaxReport(path: string): string {
  return spawnSync(process.execPath, ["--check", "--", path], { encoding: "utf8" }).stderr;
}
