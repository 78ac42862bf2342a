import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { JobProgress } from "@spillway/core";
import { note } from "../terminal/streams.ts";
import type { RunFlags } from "./flags.ts";

const STUCK_AFTER_MS = 120_000;

/** Answers probes about one run. */
export interface Health {
  report(progress: JobProgress): void;
  close(): void;
}

/**
 * Answers 200, or 503 once the job has for too long said nothing or waited for its store. A paused or standby job
 * is doing as it should, and a restart would not help it.
 */
export async function serveHealth(
  port: number,
  { healthHost: host = "127.0.0.1", stuckAfter = STUCK_AFTER_MS }: RunFlags,
): Promise<Health> {
  let state: JobProgress["state"] | "starting" = "starting";
  let aliveAt = performance.now();

  const server = createServer((_request, response) => {
    const idleMs = performance.now() - aliveAt;
    const stuck = state !== "paused" && state !== "standby" && idleMs > stuckAfter;
    // No reason is given: it can quote an error, and anyone who reaches the port may ask.
    response.writeHead(stuck ? 503 : 200, {
      "content-type": "application/json",
      "cache-control": "no-store",
    });
    response.end(`${JSON.stringify({ state, stuck, idleSeconds: Math.floor(idleMs / 1000) })}\n`);
  });
  await once(server.listen(port, host), "listening").catch((cause: Error) => {
    throw new Error(`Cannot answer probes (${cause.message}). Check --health-port and --health-host.`, {
      cause,
    });
  });
  // An open port must not hide that nothing else is left to happen.
  server.unref();
  note(
    `Answering probes on http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`,
  );

  return {
    report(progress) {
      if (progress.state !== "waiting" || state !== "waiting") aliveAt = performance.now();
      state = progress.state;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
