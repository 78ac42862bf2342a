export type { ModuleExport } from "./transform/module-export.ts";
export { type SpillwayOptions, type SpillwayResult, spillway } from "./transform/spillway.ts";
export { type WriteFailuresOptions, writeFailures } from "./transform/write-failures.ts";
