import type { Failure, FailureSinkError } from "@spillway/core";
import { HeldKeys } from "@spillway/core/internal";
import type { Subscriber } from "rxjs";
import { backlogExceeded } from "../host/backlog.ts";
import { reportLate } from "../host/late-error.ts";
import { isOutcome, notTracked } from "../host/tracked.ts";
import { Upstream } from "../host/upstream.ts";
import { InTransit } from "./in-transit.ts";
import type { Write, Writers } from "./writers.ts";

export const LABEL = "divertFailures";

/** One subscription of `divertFailures`: passes values on, and ends the stream only once all failures are stored. */
export class Diverter<T> {
  readonly upstream: Upstream<unknown>;
  readonly #subscriber: Subscriber<T>;
  readonly #write: Write;
  readonly #maxBacklog: number;
  readonly #inTransit = new InTransit();
  /** Set once the stream is ending: the failures taken since, which must not be taken twice. */
  #rescued: Set<Failure> | undefined;
  #hasEnded = false;
  #unsettled = 0;
  #problem: { readonly error: unknown } | undefined;
  #unstored: { readonly first: FailureSinkError; readonly more: Failure[] } | undefined;

  constructor(subscriber: Subscriber<T>, { newWriter, queue }: Writers, maxBacklog: number) {
    this.#subscriber = subscriber;
    const heldKeys = queue && new HeldKeys(queue);
    this.#write = newWriter((failures, error) => {
      if (!error) heldKeys?.settle(failures);
      this.#settled(failures.length, error);
    });
    this.#maxBacklog = maxBacklog;
    const observer = {
      next: (outcome: unknown) => {
        if (!isOutcome(outcome)) this.#fail(notTracked(LABEL));
        else if (outcome.ok) subscriber.next(outcome.value as T);
        else this.#receive(outcome.failure);
      },
      error: (error: unknown) => this.#fail(error),
      complete: () => {
        // What has not arrived by a normal end was dropped on purpose.
        this.#inTransit.take();
        this.#end();
      },
    };
    // Before the upstream's own teardown, so that what the steps give up on an unsubscribe is taken at once.
    subscriber.add(() => this.#end());
    this.upstream = new Upstream(observer, subscriber, {
      heldKeys,
      expect: (failure) =>
        this.#rescued ? this.#rescue(failure, this.#rescued) : this.#inTransit.add(failure),
    });
  }

  #receive(failure: Failure): void {
    this.#inTransit.delete(failure);
    this.#send(failure);
    if (this.#unsettled > this.#maxBacklog) this.#fail(backlogExceeded(LABEL, this.#maxBacklog));
  }

  #rescue(failure: Failure, rescued: Set<Failure>): void {
    if (rescued.has(failure)) return;
    rescued.add(failure);
    this.#send(failure);
  }

  #send(failure: Failure): void {
    this.#unsettled++;
    this.#write(failure);
  }

  #settled(count: number, error: FailureSinkError | undefined): void {
    this.#unsettled -= count;
    if (error) {
      if (this.#unstored) this.#unstored.more.push(...error.failures);
      else this.#unstored = { first: error, more: [] };
      this.#end();
    }
    this.#finishIfStored();
  }

  #fail(error: unknown): void {
    this.#problem ??= { error };
    this.#end();
  }

  #end(): void {
    if (this.#rescued) return;
    const rescued = (this.#rescued = new Set());
    for (const failure of this.#inTransit.take()) this.#rescue(failure, rescued);
    this.upstream?.unsubscribe();
    this.#hasEnded = true;
    this.#finishIfStored();
  }

  #finishIfStored(): void {
    if (!this.#hasEnded || this.#unsettled > 0) return;
    const subscriber = this.#subscriber;
    const unstored = this.#unstored?.first.including(this.#unstored.more);
    this.#unstored = undefined;
    if (subscriber.closed) {
      if (unstored) reportLate(unstored);
    } else if (unstored) subscriber.error(unstored);
    else if (this.#problem) subscriber.error(this.#problem.error);
    else subscriber.complete();
  }
}
