import { randomUUID } from "node:crypto";
import { type Failure, type FailureGroup, type FailureQuery, summarize } from "@spillway/core";
import { restartOf } from "@spillway/core/internal";
import { HTTPException } from "hono/http-exception";
import type { Action, Proposal, Status } from "./api.ts";
import type { Inquiry } from "./inquiry.ts";
import { countOf, toCauseTally } from "./present-causes.ts";
import type { RunTask } from "./run-task.ts";

/** Enough for several tabs, each with a confirmation open. */
const MOST_PROPOSALS = 8;
const MOST_IDS = 20_000;

/** A proposal, with the query for just its failures. */
export interface Work {
  readonly proposal: Proposal;
  readonly query: FailureQuery;
}

/** Fixes which failures an action covers, so that its confirmation leaves alone whatever arrives meanwhile. */
export class Proposals {
  readonly #inquiry: Inquiry;
  readonly #runTask: RunTask;
  readonly #can: Pick<Status, "resend" | "canTry">;
  readonly #open = new Map<string, Work>();

  constructor(inquiry: Inquiry, runTask: RunTask, can: Pick<Status, "resend" | "canTry">) {
    this.#inquiry = inquiry;
    this.#runTask = runTask;
    this.#can = can;
  }

  async make(action: string, filters: FailureQuery, cancel: AbortSignal): Promise<Proposal> {
    if (action !== "purge" && action !== this.#can.resend) {
      throw new HTTPException(400, { message: `This page cannot ${action} failures.` });
    }
    const { query, groups } = await this.#fix(await this.#inquiry.queryOf(filters));
    const rehearses = action !== "purge" && this.#can.canTry && groups.length > 0;
    const starts = groups.flatMap(({ example }) => {
      const restart = restartOf(example);
      return "reason" in restart ? [] : (restart.step ?? example.pipelineStep);
    });
    const proposal: Proposal = {
      id: randomUUID(),
      action: action as Action,
      count: countOf(groups),
      ...toCauseTally(groups),
      starts: [...new Set(starts)],
      replayable: groups.reduce((sum, group) => sum + group.replayable, 0),
      steps: [],
      skips: [],
      ...(rehearses && (await this.#runTask("rehearse", query, { cancel }))),
    };
    this.#open.set(proposal.id, { proposal, query });
    for (const old of [...this.#open.keys()].slice(0, -MOST_PROPOSALS)) this.#open.delete(old);
    return proposal;
  }

  /** Gives each proposal once. */
  take(id: string): Work {
    const work = this.#open.get(id);
    if (!work)
      throw new HTTPException(404, { message: "This confirmation has expired. Cancel, and ask again." });
    this.#open.delete(id);
    return work;
  }

  async #fix(query: FailureQuery): Promise<{ query: FailureQuery; groups: FailureGroup[] }> {
    const { queue, answers } = this.#inquiry;
    if (!query.ids && (await answers.count({ ...query, limit: MOST_IDS + 1 })) > MOST_IDS) {
      // Too many to name. An arrival is both later than the last of them and beyond their number.
      const groups = await answers.causes(query);
      const last = groups.reduce((time, group) => Math.max(time, group.last.getTime()), 0);
      return { query: { ...query, until: new Date(last + 1), limit: countOf(groups) }, groups };
    }
    const ids: string[] = [];
    async function* noting(): AsyncGenerator<Failure> {
      for await (const failure of queue.read(query)) {
        ids.push(failure.id);
        yield failure;
      }
    }
    return { groups: await summarize(noting()), query: { ids } };
  }
}
