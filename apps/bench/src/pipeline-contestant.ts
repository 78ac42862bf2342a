import { timePerElement } from "./harness/measure.ts";
import type { Contestant } from "./harness/suite.ts";
import { comparable, type Recorded } from "./recorded.ts";
import { asAsync, type Workload, workloads } from "./workloads.ts";

/** Outputs and failures, each in the input's order. */
export interface Results {
  readonly outputs: readonly unknown[];
  readonly failures: readonly Recorded[];
}

/** One way to run a workload in memory. Each file in `pipelines/` exports one as `run`. */
export type Pipeline = (steps: Workload["steps"], input: readonly unknown[]) => Results | Promise<Results>;

/** What a row runs. */
export interface Work {
  readonly workload: Workload;
  readonly elements: number;
  readonly failing: number;
  readonly async?: boolean;
}

/** Times an export of `pipelines/FILE.ts` in `ns/element`, once the other workloads have been through its library. */
export function pipelineContestant(file: string, work: Work, name = "run"): Contestant {
  const { workload, elements, failing, async } = work;
  // The query gives each workload its own copy of the file. As in an application with several pipelines,
  // the user's code then sees one kind of element, and the library's code sees them all.
  async function load(each: Workload) {
    const url = new URL(`pipelines/${file}.js?${workloads.indexOf(each)}`, import.meta.url);
    const run = ((await import(url.href)) as Record<string, Pipeline>)[name]!;
    const { steps } = async ? asAsync(each) : each;
    return (input: readonly unknown[]) => run(steps, input);
  }

  return async (trial) => {
    for (const other of workloads.filter((each) => each !== workload)) {
      const run = await load(other);
      const input = other.input(1000, 0.01);
      for (let pass = 0; pass < 4; pass++) await run(input);
    }
    const run = await load(workload);
    const input = workload.input(elements, failing);
    return timePerElement(trial, {
      elements,
      run: () => run(input),
      results: ({ outputs, failures }) => [outputs, failures.map(comparable)],
    });
  };
}
