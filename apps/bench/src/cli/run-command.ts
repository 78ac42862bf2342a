import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";

export const BIN: string = createRequire(import.meta.url).resolve("@spillway/cli/bin/spillway.js");
/** Preloaded, it writes the process's peak memory to its fourth stream. */
export const REPORT_PEAK: string = new URL("report-peak.js", import.meta.url).href;

/** What one command cost, from Node's start to its exit. */
export interface Cost {
  readonly ms: number;
  readonly MB: number;
}

/** What a command printed: how many lines, and how they begin. */
export interface Printed {
  lines: number;
  start: string;
}

export async function runCommand(
  args: readonly string[],
  env?: Record<string, string>,
): Promise<Cost & Printed> {
  const began = performance.now();
  // A shell stands between, since on Linux a direct child starts with this process's peak memory.
  const child = spawn(
    "sh",
    ["-c", '"$@"; exit $?', "sh", process.execPath, "--import", REPORT_PEAK, BIN, ...args],
    {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    },
  );
  const printed: Printed = { lines: 0, start: "" };
  child.stdout!.on("data", (chunk: Buffer) => {
    if (printed.start.length < 65_536) printed.start += chunk.toString();
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) printed.lines++;
  });
  const [[code], stderr, peak] = await Promise.all([
    once(child, "close"),
    text(child.stderr!),
    text(child.stdio[3] as Readable),
  ]);
  if (code !== 0) throw new Error(`spillway ${args.join(" ")} exited with ${code}: ${stderr}`);
  return { ms: performance.now() - began, MB: Number(peak), ...printed };
}
