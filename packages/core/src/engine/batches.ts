import type { Clock } from "./clock.ts";
import type { Element } from "./element.ts";
import { giverBefore, type Plan } from "./plan.ts";
import { ReuseGuard, reuseError } from "./reuse-guard.ts";
import type { StepRunner } from "./step-runner.ts";

interface BatchHost {
  readonly clock: Clock;
  send(elements: readonly Element[], runner: StepRunner): void;
  /** Calls back when the engine has a share of its concurrency free. */
  whenFree(callback: () => void): void;
  halt(error: unknown): void;
}

interface Pending {
  elements: Element[];
  cancelTimer: (() => void) | undefined;
  readonly guard: ReuseGuard;
}

/** Gathers the elements of each `mapBatch`. One that waits takes no share of the concurrency, so batches always fill. */
export class Batches {
  readonly #plan: Plan;
  readonly #runners: readonly StepRunner[];
  readonly #host: BatchHost;
  readonly #pending = new Map<StepRunner, Pending>();

  constructor(plan: Plan, runners: readonly StepRunner[], host: BatchHost) {
    this.#plan = plan;
    this.#runners = runners;
    this.#host = host;
    for (const runner of runners) {
      if (runner.kind === "batch")
        this.#pending.set(runner, { elements: [], cancelTimer: undefined, guard: new ReuseGuard() });
    }
  }

  add(element: Element, runner: StepRunner): void {
    const { size, maxWaitMs } = runner.step.batch!;
    const pending = this.#pending.get(runner)!;
    if (pending.elements.push(element) >= size) return this.#send(runner);
    pending.guard.watch(element.value);
    pending.cancelTimer ??= this.#host.clock.after(maxWaitMs, () =>
      this.#host.whenFree(() => this.#send(runner)),
    );
  }

  /** Sends the first partial batch, unless an earlier step can still add to it. Tells whether it did. */
  sendStarved(): boolean {
    if (this.#pending.size === 0) return false;
    const hasElements = (runner: StepRunner): boolean => !!this.#pending.get(runner)?.elements.length;
    const runner = this.#runners.find((each) => hasElements(each) || each.waiting > 0);
    if (!runner || !hasElements(runner)) return false;
    this.#send(runner);
    return true;
  }

  clear(): void {
    for (const runner of this.#pending.keys()) this.#take(runner);
  }

  #send(runner: StepRunner): void {
    const { elements, wereChanged } = this.#take(runner);
    if (wereChanged) this.#host.halt(reuseError(giverBefore(this.#plan, this.#runners.indexOf(runner))));
    else if (elements.length > 0) this.#host.send(elements, runner);
  }

  #take(runner: StepRunner): { elements: Element[]; wereChanged: boolean } {
    const pending = this.#pending.get(runner)!;
    const { elements } = pending;
    pending.cancelTimer?.();
    pending.cancelTimer = undefined;
    pending.elements = [];
    return { elements, wereChanged: pending.guard.findsChange() };
  }
}
