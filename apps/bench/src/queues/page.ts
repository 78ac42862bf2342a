import { deepStrictEqual } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { BIN, type Cost, REPORT_PEAK } from "../cli/run-command.ts";

/** Starts `spillway ui`, and gives the time that its first view takes and the server's peak memory. */
export async function firstView(module: string, env: Record<string, string>, size: number): Promise<Cost> {
  const server = spawn(process.execPath, ["--import", REPORT_PEAK, BIN, "ui", module], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const [said, peak] = [text(server.stderr!), text(server.stdio[3] as Readable)];
  let ms: number;
  try {
    const [link] = await Promise.race([once(createInterface(server.stdout!), "line"), said.then(() => [])]);
    if (!link) throw new Error(`spillway ui gave no link: ${await said}`);
    const { origin, search } = new URL(link);
    async function ask(path: string): Promise<{ total?: number }> {
      const response = await fetch(`${origin}/api/${path}${search}`);
      if (!response.ok) throw new Error(`The page's ${path} failed: ${await response.text()}`);
      return response.json() as Promise<{ total?: number }>;
    }
    const began = performance.now();
    const [overview] = await Promise.all([ask("overview"), ask("rows"), ask("status")]);
    ms = performance.now() - began;
    deepStrictEqual(overview.total, size);
    // The page asks for these once it is drawn.
    await ask("keys");
  } finally {
    server.kill("SIGINT");
  }
  return { ms, MB: Number(await peak) };
}
