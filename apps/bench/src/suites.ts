import type { Suite } from "./harness/suite.ts";

// Loaded on demand, so that a contestant's process holds no other suite's libraries.
const suites: Record<string, () => Promise<{ suite: Suite }>> = {
  threads: () => import("./suites/threads.ts"),
  file: () => import("./suites/file.ts"),
  postgres: () => import("./suites/postgres.ts"),
  redis: () => import("./suites/redis.ts"),
  steps: () => import("./suites/steps.ts"),
  async: () => import("./suites/async.ts"),
  rxjs: () => import("./suites/rxjs.ts"),
  features: () => import("./suites/features.ts"),
  resume: () => import("./suites/resume.ts"),
  footprint: () => import("./suites/footprint.ts"),
  queues: () => import("./suites/queues.ts"),
  bigquery: () => import("./suites/bigquery.ts"),
};

/** Every suite, in the order of a full run. */
export const suiteNames: string[] = Object.keys(suites);

/** Loads a suite by its name. */
export async function loadSuite(name: string): Promise<Suite> {
  const load = suites[name];
  if (!load) throw new Error(`There is no suite "${name}". Choose from: ${suiteNames.join(", ")}.`);
  return (await load()).suite;
}
