import { Console } from "node:console";
import { Writable } from "node:stream";
import { type CollectionComposer, isJob, type Job, type Patch } from "@spillway/core";
import { isComposer } from "@spillway/core/internal";
import { isModule } from "../arguments/paths.ts";
import { pathProblem } from "../path-problem.ts";
import { printAside } from "../terminal/streams.ts";
import { UsageError } from "../usage-error.ts";
import { type Exports, importModule } from "./import-module.ts";
import { loadProblem } from "./load-problem.ts";

export type Pipeline = CollectionComposer<unknown>;

/** A module's default export, which must be a job or a composer. */
export async function loadJobOrPipeline(
  path: string,
  role: "module" | "pipeline" | "job",
): Promise<Job | Pipeline> {
  const exported = await load(path, role);
  const fits = (value: unknown): value is Job | Pipeline => isJob(value) || isComposer(value);
  if (fits(exported.default)) return exported.default;

  const named = Object.keys(exported).find((name) => fits(exported[name]));
  const found =
    exported.default === undefined
      ? "has no default export"
      : "has a default export that is not a composer or a job";
  const example = role === "pipeline" ? "CollectionComposer.create().map(…)" : "defineJob({ … })";
  throw new Error(`${path} ${found}. End it with: export default ${named ?? example};`);
}

export async function loadJob(path: string): Promise<Job> {
  const loaded = await loadJobOrPipeline(path, "job");
  if (isJob(loaded)) return loaded;
  throw new UsageError(
    `${path} is a pipeline, which has no queue of its own. Give the queue, or a job's module.`,
  );
}

export async function loadPipeline(path: string): Promise<Pipeline> {
  const loaded = await loadJobOrPipeline(path, "pipeline");
  if (!isJob(loaded)) return loaded;
  throw new UsageError(`${path} is a job, which names its own parts. Give it in place of the queue.`);
}

export async function loadPatch(path: string): Promise<Patch> {
  const exported = await load(path, "patch");
  const patch = [exported.default, exported.patch].find((value) => typeof value === "function");
  if (patch) return patch as Patch;
  throw new Error(`${path} exports no patch. End it with: export default (element, failure) => …;`);
}

async function load(path: string, role: string): Promise<Exports> {
  const problem =
    pathProblem(path, "file") ??
    (isModule(path) ? undefined : "it is not a .js or .ts module. Check the order of the arguments.");
  if (problem) throw new Error(`Cannot load the ${role} ${path}: ${problem}`);
  keepConsoleOffOutput();
  return importModule(path).catch((cause: unknown) => {
    throw new Error(`Cannot load the ${role} ${path}: ${loadProblem(path, cause)}`, { cause });
  });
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
