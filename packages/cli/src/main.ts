import { CommanderError } from "commander";
import { exitNow, exitWith, FAILED, guardAgainstEarlyExit, WRONG_USAGE } from "./ending.ts";
import { createProgram } from "./program.ts";
import { onStrayError } from "./stray-errors.ts";
import { reportError } from "./terminal/report-error.ts";
import { flushStreams, isClosedOutput, watchStreams } from "./terminal/streams.ts";
import { UsageError } from "./usage-error.ts";

let reported: Promise<void> | undefined;

async function report(error: unknown): Promise<void> {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return;
    exitWith(WRONG_USAGE);
    if (error.code === "commander.help") return;
    const sentence = error.message
      .replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
      .replace(/(?<![.)])$/, ".");
    return reportError(`${sentence} Add --help to see the usage.`);
  }
  if (isClosedOutput(error)) return;
  exitWith(error instanceof UsageError ? WRONG_USAGE : FAILED);
  await reportError(error);
}

/** Only the first error is told, since others follow from it. */
function fail(error: unknown): void {
  reported ??= report(error);
  void exit();
}

async function exit(): Promise<never> {
  await reported;
  await flushStreams();
  await reported;
  exitNow();
}

watchStreams();
guardAgainstEarlyExit();
onStrayError(fail);
createProgram().parseAsync().then(exit, fail);
