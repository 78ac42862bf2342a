import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { FailureQuery } from "@spillway/core";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { OpenTarget, Target } from "../target/target.ts";
import { apiRoutes } from "./api-routes.ts";
import type { Operation } from "./api.ts";
import { ownPageOnly, strictHeaders } from "./guards.ts";
import { Operations } from "./operations.ts";
import { pageRoutes } from "./page-routes.ts";
import { ProblemError, toProblem } from "./problem.ts";
import { QueueWatch } from "./queue-watch.ts";
import { taskRunner } from "./run-task.ts";

const LOOPBACK = "127.0.0.1";
/** Filters are in the URL, and one may be a long search or value. */
const MOST_HEADER_BYTES = 1024 * 1024;

export interface UiOptions {
  /** What each replay, try and purge opens anew. */
  readonly target: Target;
  /** The same, for questions and edits. The caller closes it, after the page. */
  readonly opened: OpenTarget;
  /** The page sees only the failures that match. It includes the job's scope. */
  readonly query: FailureQuery;
  /** Any free one by default. */
  readonly port?: number | undefined;
  /** Told the result of each replay, requeue and purge. */
  readonly onEnded?: (operation: Operation) => void;
}

export interface RunningUi {
  /** The link to open, with its token. */
  readonly url: string;
  /** Stops serving, then stops a replay or purge and waits until it has settled what it took. */
  close(): Promise<void>;
}

/** Serves the triage page on loopback. Resolves once it listens, without waiting for the queue. */
export async function startUi({ target, opened, query, port = 0, onEnded }: UiOptions): Promise<RunningUi> {
  const token = randomBytes(16).toString("hex");
  const watch = new QueueWatch(opened);
  const runTask = taskRunner(target, opened.name);
  const operations = new Operations(runTask, (operation) => {
    watch.noteChange();
    onEnded?.(operation);
  });
  const app = new Hono()
    .use(strictHeaders, ownPageOnly(token))
    .route("/", await pageRoutes(token))
    .route("/api", apiRoutes({ target, opened, query, watch, runTask, operations }))
    .onError((error, c) => {
      if (error instanceof HTTPException) return c.text(error.message, error.status);
      if (error instanceof ProblemError) return c.json(error.problem, 500);
      return c.text(toProblem(error, opened.name).message, 500);
    });

  // A job's module is loaded in this process too, and must find Node's own Request and Response.
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = createServer({ maxHeaderSize: MOST_HEADER_BYTES }, listener);
  const bound = await listen(server, port);

  return {
    url: `http://${bound.address}:${bound.port}/?token=${token}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await Promise.all([closed, operations.stop()]);
    },
  };
}

async function listen(server: Server, port: number): Promise<AddressInfo> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
    return server.address() as AddressInfo;
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const why = code === "EADDRINUSE" ? "it is in use" : message;
    throw new Error(`Cannot serve the page on port ${port}: ${why}. Give another --port, or none.`, {
      cause,
    });
  }
}
