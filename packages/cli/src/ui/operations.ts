import { HTTPException } from "hono/http-exception";
import type { Operation, Problem } from "./api.ts";
import { isUnderWay } from "./operation-words.ts";
import { ProblemError } from "./problem.ts";
import type { Work } from "./proposals.ts";
import type { RunTask } from "./run-task.ts";

/** Runs confirmed replays, requeues and purges, one at a time. Each goes on if its tab is closed. */
export class Operations {
  latest: Operation | null = null;

  readonly #runTask: RunTask;
  readonly #onEnded: (operation: Operation) => void;
  #stop = new AbortController();
  #cancel = new AbortController();
  #ended: Promise<void> = Promise.resolve();

  constructor(runTask: RunTask, onEnded: (operation: Operation) => void) {
    this.#runTask = runTask;
    this.#onEnded = onEnded;
  }

  /** `take` is not called while another is under way. */
  start(take: () => Work): Operation {
    if (isUnderWay(this.latest)) {
      throw new HTTPException(409, {
        message: `A ${this.latest?.action} is still running. Wait for it, or stop it.`,
      });
    }
    const work = take();
    const { id, action, count: total } = work.proposal;
    const nothingYet = { counts: {}, holder: null, skips: [], newCauses: null, problem: null };
    this.latest = { id, action, total, state: "running", ...nothingYet };
    [this.#stop, this.#cancel] = [new AbortController(), new AbortController()];
    this.#ended = this.#run(work);
    return this.latest;
  }

  /** Takes no more failures, and resolves once those under way are settled. With `now`, it abandons them. */
  stop(now = false): Promise<void> {
    if (!isUnderWay(this.latest)) return this.#ended;
    this.#update({ state: "stopping" });
    this.#stop.abort();
    if (now) this.#cancel.abort();
    return this.#ended;
  }

  dismiss(id: string): void {
    if (this.latest?.id === id && !isUnderWay(this.latest)) this.latest = null;
  }

  async #run({ proposal, query }: Work): Promise<void> {
    const [stop, cancel] = [this.#stop.signal, this.#cancel.signal];
    let problem: Problem | null = null;
    try {
      const onReport = (report: Partial<Operation>): void => this.#update(report);
      onReport((await this.#runTask(proposal.action, query, { stop, cancel, onReport })) ?? {});
    } catch (error) {
      problem = error instanceof ProblemError ? error.problem : { message: (error as Error).message };
    }
    this.#update({ state: problem ? "failed" : stop.aborted ? "stopped" : "done", holder: null, problem });
    this.#onEnded(this.latest!);
  }

  #update(changes: Partial<Operation>): void {
    this.latest &&= { ...this.latest, ...changes };
  }
}
