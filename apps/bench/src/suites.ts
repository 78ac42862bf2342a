import type { Suite } from "./harness/suite.ts";

// Loaded on demand, so that a contestant's process holds no other suite's libraries.
const suites: Record<string, () => Promise<{ suite: Suite }>> = {
  steps: () => import("./suites/steps.ts"),
  async: () => import("./suites/async.ts"),
  rxjs: () => import("./suites/rxjs.ts"),
  file: () => import("./suites/file.ts"),
  resume: () => import("./suites/resume.ts"),
  growth: () => import("./suites/growth.ts"),
  "large-queue": () => import("./suites/large-queue.ts"),
  bigquery: () => import("./suites/bigquery.ts"),
  redis: () => import("./suites/redis.ts"),
  postgres: () => import("./suites/postgres.ts"),
  cli: () => import("./suites/cli.ts"),
  wide: () => import("./suites/wide.ts"),
  footprint: () => import("./suites/footprint.ts"),
};

/** Every suite, in the order of a full run. */
export const suiteNames: string[] = Object.keys(suites);

/** Loads a suite by its name. */
export async function loadSuite(name: string): Promise<Suite> {
  const load = suites[name];
  if (!load) throw new Error(`There is no suite "${name}". Choose from: ${suiteNames.join(", ")}.`);
  return (await load()).suite;
}
