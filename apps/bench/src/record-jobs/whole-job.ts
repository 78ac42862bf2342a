import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { REPORT_PEAK } from "../cli/run-command.ts";
import { timePerElement } from "../harness/measure.ts";
import type { Contestant, Trial } from "../harness/suite.ts";
import { inputs } from "./work.ts";

/** A kind of file, and how many records it has in a full run. */
export interface Input {
  readonly kind: keyof typeof inputs;
  readonly records: number;
}

const countOf = ({ records }: Input, { quick }: Trial) => records / (quick ? 10 : 1);

/** The path of a module in this folder. */
export const program = (name: string): string => fileURLToPath(new URL(`${name}.js`, import.meta.url));

export async function inputFile(input: Input, trial: Trial): Promise<string> {
  const path = join(trial.shared.folder!, `orders.${input.kind}`);
  if (existsSync(path)) return path;
  const lines = inputs[input.kind](countOf(input, trial));
  // All of them would be too long for one string.
  for (let at = 0; at < lines.length; at += 100_000)
    await writeFile(path, `${lines.slice(at, at + 100_000).join("\n")}\n`, { flag: "a" });
  return path;
}

/** Runs Node with these arguments, and gives the most memory that it held. */
export function runProgram(args: readonly string[], input: string, folder: string): number {
  const { status, output, stderr } = spawnSync(process.execPath, ["--import", REPORT_PEAK, ...args], {
    env: {
      ...process.env,
      INPUT: input,
      OUTPUTS: join(folder, "outputs"),
      FAILURES: join(folder, "failures"),
    },
    stdio: ["ignore", "inherit", "pipe", "pipe"],
  });
  if (status !== 0) throw new Error(`${args.join(" ")} ended with ${status}: ${stderr.toString()}`);
  return Number(output[3]);
}

export async function inNewFolder<T>({ shared }: Trial, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(shared.folder!, "job-"));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}

/** Times a program from the start of its process to the end. */
export function wholeJob(input: Input, ...args: string[]): Contestant {
  return (trial) =>
    inNewFolder(trial, async (folder) => {
      const path = await inputFile(input, trial);
      const read = (name: string) => readFile(join(folder, name), "utf8");
      return timePerElement(trial, {
        elements: countOf(input, trial),
        once: true,
        run: () => runProgram(args, path, folder),
        results: async () => [
          await read("outputs"),
          (await read("failures")).match(/"(inputElement|element)":/g)!.length,
        ],
      });
    });
}
