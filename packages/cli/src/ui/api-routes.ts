import type { FailureQuery } from "@spillway/core";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import type { OpenTarget, Target } from "../target/target.ts";
import type { Status } from "./api.ts";
import { CauseColours } from "./cause-colours.ts";
import { searchesInTurn } from "./in-turn.ts";
import { Inquiry } from "./inquiry.ts";
import type { Operations } from "./operations.ts";
import { buildOverview } from "./overview.ts";
import { parseEdit, parseFilters, parseSelection } from "./parse-filters.ts";
import { Proposals } from "./proposals.ts";
import type { QueueWatch } from "./queue-watch.ts";
import { rowPage } from "./row-page.ts";
import type { RunTask } from "./run-task.ts";
import { saveEdit } from "./save-edit.ts";

/** Room for a selection of about 100,000 ids, or a long element. A whole cause is named by its filters. */
const MOST_BODY_BYTES = 4 * 1024 * 1024;

interface Parts {
  readonly target: Target;
  readonly opened: OpenTarget;
  /** The command's filters, with the job's own scope. */
  readonly query: FailureQuery;
  readonly watch: QueueWatch;
  readonly runTask: RunTask;
  readonly operations: Operations;
}

const bodyOf = (c: Context): Promise<unknown> => c.req.json().catch(() => undefined);

async function selectionOf(c: Context): Promise<FailureQuery> {
  return { ...parseFilters(c.req.url), ...parseSelection(await bodyOf(c)) };
}

export function apiRoutes({ target, opened, query, watch, runTask, operations }: Parts): Hono {
  const lacksOutput = target.pipeline !== undefined && target.output === undefined;
  const about = {
    queueName: opened.name,
    resend: opened.canReplay && !lacksOutput ? "replay" : opened.requeue ? "requeue" : null,
    canTry: opened.canReplay,
    narrowed: Object.entries(query).some(([field, value]) => value !== undefined && !(field in opened.scope)),
  } as const;
  const inquiry = new Inquiry(opened.queue, query, watch);
  const colours = new CauseColours();
  const proposals = new Proposals(inquiry, runTask, about);

  /** The job would also take a failure that the command's filters leave out. */
  async function requireHere(id: string): Promise<void> {
    if ((await inquiry.present([id])).length > 0) return;
    throw new HTTPException(404, { message: "This failure has left the queue: it was replayed or purged." });
  }

  return new Hono()
    .use(bodyLimit({ maxSize: MOST_BODY_BYTES }))
    .get("/status", async (c) => {
      const state = await watch.state();
      // Taken together, so that a result never comes before the revision that shows it.
      const now = { revision: watch.revision, operation: operations.latest };
      return c.json({ ...about, ...state, ...now } satisfies Status);
    })
    .get("/overview", searchesInTurn(), async (c) => {
      const { sort, causes, zone } = c.req.query();
      const layout = { sort, causes: Number(causes) || 0, zone: Number(zone) || 0 };
      return c.json(await buildOverview(inquiry, colours, parseFilters(c.req.url), layout));
    })
    .get("/rows", searchesInTurn(), async (c) => {
      const { cursor, top } = c.req.query();
      return c.json(await rowPage(inquiry, parseFilters(c.req.url), { cursor, top }));
    })
    .get("/keys", async (c) => c.json(await inquiry.heldKeys()))
    .get("/failure", async (c) => c.json(await inquiry.lookUp(c.req.query("id") ?? "")))
    .post("/present", async (c) => c.json(await inquiry.present((await selectionOf(c)).ids ?? [])))
    .get("/draft", async (c) => {
      const id = c.req.query("id") ?? "";
      await requireHere(id);
      const { text, format, revision } = await opened.job.draft(id);
      return c.json({ text, format, revision });
    })
    .post("/edit", async (c) => {
      const edit = parseEdit(await bodyOf(c));
      await requireHere(edit.id);
      const saving = await saveEdit(opened, edit);
      if (saving.state === "saved") watch.noteChange();
      return c.json(saving);
    })
    .post("/try", async (c) => {
      if (!about.canTry) throw new HTTPException(400, { message: "This page has no pipeline to try." });
      const selected = await inquiry.queryOf(await selectionOf(c));
      return c.json((await runTask("try", selected, { cancel: c.req.raw.signal })) ?? []);
    })
    .post("/propose/:action", async (c) => {
      watch.check();
      return c.json(await proposals.make(c.req.param("action"), await selectionOf(c), c.req.raw.signal));
    })
    .post("/confirm/:id", (c) => {
      watch.check();
      return c.json(operations.start(() => proposals.take(c.req.param("id"))));
    })
    .post("/stop", async (c) => {
      void operations.stop((await bodyOf(c)) === "now");
      return c.json(null);
    })
    .post("/dismiss/:id", (c) => {
      operations.dismiss(c.req.param("id"));
      return c.json(null);
    });
}
