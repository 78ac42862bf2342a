import { writeSync } from "node:fs";
import { setStatus } from "./terminal/streams.ts";

export const FAILED = 1;
export const WRONG_USAGE = 2;
export const TOO_MANY_FAILURES = 3;

/** Kept apart from `process.exitCode`, which a user's module can set too. */
let exitCode = 0;
let isMeant = false;
let progressText: (() => string) | undefined;

/** Sets the code that the command exits with. The first one stands. */
export function exitWith(code: number): void {
  exitCode ||= code;
}

/** Sets what any ending adds, from now on, to say how far the work got and what to do. */
export function onCutShort(describe: (() => string) | undefined): void {
  progressText = describe;
}

/** A message, followed by how far any unfinished work got. */
export function withHowFar(message: string): string {
  return progressText ? `${message.replace(/(?<![.?!])$/, ".")} ${progressText()}` : message;
}

/** Exits outright, since a user's module may have left a connection or a timer open. */
export function exitNow(): never {
  isMeant = true;
  process.exit(exitCode || process.exitCode);
}

/** Keeps a `process.exit(0)` in a user's module from passing for success. */
export function guardAgainstEarlyExit(): void {
  process.on("exit", (code) => {
    if (isMeant) return;
    const message = `spillway: process.exit(${code}) was called before the command had finished. Take it out of the module.`;
    process.exitCode = exitCode || code || FAILED;
    setStatus();
    writeSync(process.stderr.fd, `${withHowFar(message)}\n`);
  });
}
