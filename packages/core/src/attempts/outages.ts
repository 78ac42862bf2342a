import type { Clock } from "../engine/clock.ts";
import { OutageError } from "../engine/errors.ts";
import type { StepRunner } from "../engine/step-runner.ts";
import { errorMessage } from "../failure/error-snapshot.ts";
import { maskText } from "../masking/masking.ts";
import { Breaker, type Streak } from "./breaker.ts";

/** How a run meets the outages of its steps' services. */
export interface OutageOptions {
  /** Gives a breaker to each step that does not say otherwise. */
  readonly breakers?: boolean | undefined;
  /** For a source with no end: outages are outwaited, and a failure limit looks only at the latest elements. */
  readonly endless?: boolean | undefined;
  /** Gives the streak of the step at an index, where threads share it. */
  readonly streakOf?: ((index: number) => Streak) | undefined;
  /** Told why steps are paused, and `undefined` once none is. */
  readonly onPause?: ((reason: string | undefined) => void) | undefined;
}

interface Run {
  readonly clock: Clock;
  hasEnded(): boolean;
  behindKeys(): number;
  halt(error: unknown): void;
}

/** The breakers of one run. */
export class Outages {
  readonly #breakers: Breaker[] = [];
  readonly #reasons = new Map<StepRunner, string>();

  constructor(
    runners: readonly StepRunner[],
    { breakers, endless = false, streakOf, onPause }: OutageOptions,
    run: Run,
  ) {
    for (const [index, runner] of runners.entries()) {
      const { breaker: setting = breakers, name } = runner.step;
      if (!setting) continue;
      const said = (error: unknown): string =>
        maskText(runner.capture.masker, errorMessage(error)).slice(0, 200);
      runner.breaker = new Breaker(setting === true ? {} : setting, {
        clock: run.clock,
        streak: streakOf?.(index),
        isEndless: endless,
        isBusy: () => runner.waiting > 0,
        hasEnded: () => run.hasEnded(),
        behindKeys: () => run.behindKeys(),
        changed: (outage) => {
          runner.notePause(outage !== undefined);
          if (outage)
            this.#reasons.set(runner, `The service of step "${name}" is down: ${said(outage.error)}`);
          else this.#reasons.delete(runner);
          onPause?.(this.#reasons.values().next().value);
        },
        giveUp(waitedMs, error) {
          const waited =
            waitedMs < 120_000
              ? `${Math.round(waitedMs / 1000)} s`
              : `${Math.round(waitedMs / 60_000)} minutes`;
          const cure = "What was waiting for it has not failed. Run again when it is back.";
          run.halt(
            new OutageError(
              `The service of step "${name}" has been down for ${waited} (${said(error)}). ${cure}`,
            ),
          );
        },
      });
      this.#breakers.push(runner.breaker);
    }
  }

  get wantFresh(): boolean {
    return this.#reasons.size > 0 && this.#breakers.some(({ wantsFresh }) => wantsFresh);
  }

  get holdAny(): boolean {
    return this.#breakers.some(({ holdsAny }) => holdsAny);
  }

  /** For when no further call can come. Tells whether that has set anything going. */
  failWaiting(): boolean {
    return this.#breakers.some((breaker) => breaker.failWaiting());
  }

  turnOff(isOff: boolean): void {
    for (const breaker of this.#breakers) breaker.turnOff(isOff);
  }
}
