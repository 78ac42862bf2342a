import { type CollectionComposer, Failure, memoryDeadLetters, type ReplayFrom } from "@spillway/core";
import { errorMessage } from "@spillway/core/adapter";
import { fileFormats } from "./file-formats.ts";
import { pathText } from "./path-text.ts";
import { readLines } from "./read-lines.ts";

const EXPORT = "Make it with: spillway export JOB ID --bytes";

/** What a pipeline makes of the failures in a fixture. */
export interface FixtureResult<T> {
  readonly outputs: T[];
  /** Those that failed again. */
  readonly failures: Failure[];
}

/**
 * Replays a file from `spillway export --bytes` in memory, for a regression test. It only reads the file. It rejects
 * if the file holds no failure or one that cannot run, since the test would then prove nothing.
 *
 * @example
 * const { outputs } = await replayFixture(pipeline, "test/yen.jsonl");
 * expect(outputs).toEqual([{ id: 2, euros: 5.4 }]);
 */
export async function replayFixture<T>(
  pipeline: CollectionComposer<T, never>,
  path: string | URL,
  options: { readonly from?: ReplayFrom | undefined } = {},
): Promise<FixtureResult<T>> {
  const name = pathText(path);
  const recorded = await readExport(name);
  const result: FixtureResult<T> = { outputs: [], failures: [] };
  const queue = { ...memoryDeadLetters(recorded), ...fileFormats };
  const { skips } = await pipeline.replay(queue, {
    ...options,
    outputs: { write: async (batch) => batch.forEach((output) => result.outputs.push(output)) },
  });
  if (skips[0]) throw new Error(`A failure in ${name} cannot run. ${skips[0].reason}`);
  for await (const failure of queue.read()) result.failures.push(failure);
  return result;
}

async function readExport(name: string): Promise<Failure[]> {
  const failures: Failure[] = [];
  for await (const batch of readLines(name).batches()) {
    for (const record of batch) {
      try {
        if ("error" in record) throw record.error;
        failures.push(Failure.fromJSON(JSON.parse(record.value)));
      } catch (cause) {
        const line = Number(record.context?.line);
        throw new Error(
          `Line ${line} of ${name} is no exported failure (${errorMessage(cause)}). ${EXPORT}`,
          { cause },
        );
      }
    }
  }
  if (failures.length === 0) throw new Error(`${name} holds no failure. ${EXPORT}`);
  if (
    failures.some(
      (each) =>
        each.defaultBytes &&
        !each.withheld &&
        !each.originElementBytes &&
        !each.inputElementBytes &&
        !each.encodingError,
    )
  )
    throw new Error(`${name} was exported without its bytes. ${EXPORT}`);
  return failures;
}
