import { execFile, type ExecFileOptions } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startRedis } from "../../packages/redis/test/redis-server.ts";
import { openDatabase } from "../../test-support/postgres.ts";
import { ROOT } from "./pages.ts";

export const TSC = join(ROOT, "node_modules/.bin/tsc");

export const scratchFolder = (): string => realpathSync(mkdtempSync(join(tmpdir(), "spillway-")));

/** Gives a command's standard output. If it fails, the error holds all that it printed. */
export function run(command: string, args: string[], options: ExecFileOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(command, args, { ...options, encoding: "utf8" }, (error, stdout) => {
      if (error) reject(Object.assign(new Error(`${error.message}\n${stdout}`), { stdout }));
      else resolve(stdout);
    });
  });
}

/** Runs a compiled example in an empty folder. It sees none of this environment's accounts or servers. */
export async function runExample(file: string, signal: AbortSignal): Promise<string> {
  const code = readFileSync(file, "utf8");
  const redis = code.includes("REDIS_URL") ? await startRedis() : undefined;
  const postgres = code.includes("DATABASE_URL") ? await openDatabase() : undefined;
  const cwd = scratchFolder();
  try {
    const env = {
      PATH: process.env.PATH,
      METADATA_SERVER_DETECTION: "none",
      REDIS_URL: redis?.url,
      DATABASE_URL: postgres?.url,
    };
    return (await run(process.execPath, [file], { cwd, env, signal })).trimEnd();
  } finally {
    await redis?.stop();
    await postgres?.stop();
    rmSync(cwd, { recursive: true });
  }
}
