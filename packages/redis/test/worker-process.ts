import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const WORKER = fileURLToPath(new URL("worker.mjs", import.meta.url));

/** Runs worker.mjs to its end, and blocks this process meanwhile. */
export function runWorker(options: object): void {
  execFileSync(process.execPath, [WORKER, JSON.stringify(options)], { timeout: 50_000 });
}

/** Starts worker.mjs, or another program that runs the built package. */
export function startWorker(options: object, { heapMb = 0, program = WORKER } = {}) {
  const flags = heapMb ? [`--max-old-space-size=${heapMb}`] : [];
  const child = spawn(process.execPath, [...flags, program, JSON.stringify(options)], {
    // Node prints a long report when it runs out of memory.
    stdio: ["ignore", "pipe", heapMb ? "ignore" : "inherit"],
  });
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  const ended = once(child, "close").then(([code, signal]) => signal ?? code);
  const send = (signal: NodeJS.Signals) => (child.kill(signal), ended);
  onTestFinished(() => send("SIGKILL"));
  return {
    pid: child.pid,
    /** The exit code, or the signal that ended it. */
    ended,
    send,
    stats: () => JSON.parse(/^stats (.*)/m.exec(output)[1]),
    async said(pattern: RegExp) {
      while (!pattern.test(output)) await once(child.stdout, "data");
    },
  };
}
