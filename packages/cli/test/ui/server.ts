import type { Failure, FailureQuery } from "@spillway/core";
import { onTestFinished, vi } from "vitest";
import { openTarget } from "../../src/target/open-target.ts";
import type { Operation, Status } from "../../src/ui/api.ts";
import { isUnderWay } from "../../src/ui/operation-words.ts";
import { startUi } from "../../src/ui/start-ui.ts";
import { fileQueue } from "../queues.ts";
import { Workspace } from "../workspace.ts";

/** Starts the server on a file for one test, and calls it as the page does. `pipeline` is a module's source. */
export async function serve(
  failures: readonly Failure[],
  { query = {}, pipeline }: { query?: FailureQuery; pipeline?: string } = {},
) {
  const user = new Workspace();
  user.write("dead.jsonl", "");
  const queue = await fileQueue(user, failures);
  if (pipeline) user.write("pipeline.js", pipeline);
  const location = user.path("dead.jsonl");
  const target = {
    location,
    ...(pipeline && { pipeline: user.path("pipeline.js"), output: user.path("out.jsonl") }),
  };
  // Only a task's own process loads the module.
  const opened = { ...(await openTarget({ location })), canReplay: pipeline !== undefined };
  const ui = await startUi({ target, opened, query });
  onTestFinished(async () => {
    await ui.close();
    await opened.close();
    await user.remove();
  });

  const { origin, search } = new URL(ui.url);
  const send = (path: string, body?: unknown) =>
    fetch(
      `${origin}/api/${path}${path.includes("?") ? `&${search.slice(1)}` : search}`,
      body === undefined ? {} : { method: "POST", headers: { origin }, body: JSON.stringify(body) },
    );
  const call = async (path: string, body?: unknown) => JSON.parse(await (await send(path, body)).text());
  const statusWhen = (wanted: (status: Status) => unknown): Promise<Status> =>
    vi.waitUntil(() => call("status").then((status) => wanted(status) && status), {
      timeout: 30_000,
      interval: 10,
    });
  const result = async (): Promise<Operation> =>
    (await statusWhen(({ operation }) => !isUnderWay(operation))).operation!;
  async function start(path: string, selection: unknown = "all") {
    await call(`confirm/${(await call(`propose/${path}`, selection)).id}`, null);
  }
  /** Changes the queue, and waits until the server has noticed. */
  async function change(how: () => Promise<unknown>) {
    const before = (await call("status")).revision;
    await how();
    await statusWhen(({ revision }) => revision > before);
  }
  await statusWhen(({ revision }) => revision > 0);
  return { ui, user, target, opened, queue, send, call, statusWhen, start, result, change };
}
