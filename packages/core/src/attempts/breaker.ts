import { checkCount, checkKeys, checkRange } from "../engine/check-option.ts";
import type { Cancel, Clock } from "../engine/clock.ts";
import { guarded } from "../engine/deferred.ts";
import { backoffMs } from "../engine/retry.ts";
import { saysServiceIsDown } from "./outage.ts";

/** When a step pauses for an outage of the service that it calls. */
export interface BreakerOptions {
  /** How many calls in a row must say that the service is down: 10 by default. */
  readonly after?: number | undefined;
  /** Which errors say so. By default, those of connections, timeouts, and the statuses 429, 502, 503 and 504. */
  readonly when?: ((error: unknown) => boolean) | undefined;
  /** How long to wait for the service: 15 minutes by default. */
  readonly giveUpMs?: number | undefined;
}

export function checkBreaker(name: string, breaker: BreakerOptions | boolean): void {
  if (typeof breaker === "boolean") return;
  checkKeys(name, breaker, ["after", "giveUpMs"], ["when"]);
  checkCount(`${name}.after`, breaker.after ?? 1);
  checkRange(`${name}.giveUpMs`, breaker.giveUpMs ?? 0, 0);
}

/** An element or batch that a breaker holds back. */
export interface Caller {
  /** The breaker's `moment` after the first and the latest of its failed attempts. */
  readonly firstFailure: number;
  readonly lastFailure: number;
  /** Whether it has outlasted an outage. It then proves nothing about the next: its own host may be the bad one. */
  readonly isExcused: boolean;
  /** Lets it call, with all its attempts. */
  resume(as: "probe" | "usual"): void;
  /** Fails it with its last error. */
  fail(): void;
}

/** A call that said that the service is down. */
interface FailedCall {
  /** Whether it may be the call that completes a streak. */
  readonly mayOpen: boolean;
  readonly isProbe: boolean;
  /** Whether its element will call again, so that probing costs no dead letter. */
  readonly isRepeated: boolean;
  /** How long the service asked to be left alone. */
  readonly waitMs: number;
}

/** How many calls in a row have said that a service is down. */
export interface Streak {
  /** Gives the count afterwards. */
  add(calls: number): number;
  reset(): void;
  /** Counts the times that a breaker has opened, which no reset forgets. Gives the count afterwards. */
  addOpenings(openings: number): number;
}

function ownStreak(): Streak {
  let [count, opened] = [0, 0];
  return {
    add: (calls) => (count += calls),
    reset: () => void (count = 0),
    addOpenings: (openings) => (opened += openings),
  };
}

/** What a breaker needs of its step and its run. */
export interface BreakerHost {
  readonly clock: Clock;
  /** Given where the calls of other threads count too. */
  readonly streak: Streak | undefined;
  /** A run with no end outwaits any outage while there is more to probe with. */
  readonly isEndless: boolean;
  /** Whether a call to the step is under way or about to be tried again. */
  isBusy(): boolean;
  hasEnded(): boolean;
  /** How many elements cannot call, since they wait behind another with their key. */
  behindKeys(): number;
  /** The breaker has opened with this error, or has closed. */
  changed(outage: { readonly error: unknown } | undefined): void;
  /** Ends the run. */
  giveUp(waitedMs: number, error: unknown): void;
}

/** How long an element that has used its attempts waits for others to show whether this is an outage. */
const VERDICT_MS = 5000;
/** A run with no end counts as having more to probe with for this long after an element came. */
const FRESH_MS = 60_000;
const PROBE_MS = { repeated: [100, 1000], lost: [250, 10_000] } as const;

/** Pauses one step while its service is down. */
export class Breaker {
  /** Whether a success would change anything. */
  isTroubled = false;
  /** Counts the failed calls. A success says nothing of those that failed after it began. */
  moment = 0;
  /** When the latest call to succeed began. */
  #lastSuccess = 0;
  readonly #after: number;
  readonly #when: (error: unknown) => boolean;
  readonly #giveUpMs: number;
  readonly #host: BreakerHost;
  readonly #streak: Streak;
  #lastError: unknown;
  /** The streak's openings when the present trouble began, or this breaker last closed. */
  #knownOpenings = 0;
  #outage:
    | { readonly since: number; error: unknown; probes: number; probeAt: number; freshAt: number }
    | undefined;
  /** Those that have not called yet, and those that have and will again. */
  #fresh: Caller[] = [];
  #waiting: Caller[] = [];
  #isProbing = false;
  #isOff = false;
  #cancelTimer: Cancel | undefined;

  constructor(options: BreakerOptions, host: BreakerHost) {
    this.#after = options.after ?? 10;
    this.#when = options.when ?? saysServiceIsDown;
    this.#giveUpMs = options.giveUpMs ?? 15 * 60_000;
    this.#host = host;
    this.#streak = host.streak ?? ownStreak();
  }

  get isOpen(): boolean {
    return this.#outage !== undefined;
  }

  get holdsAny(): boolean {
    return this.#fresh.length + this.#waiting.length > 0;
  }

  /** Whether it needs another element: to probe with, or to go on by turns with those that wait. */
  get wantsFresh(): boolean {
    return this.isOpen && this.#fresh.length <= this.#waiting.length;
  }

  isOutage(error: unknown): boolean {
    return !this.#isOff && guarded(() => this.#when(error), false);
  }

  /** `began` is the `moment` at which the call did. */
  succeeded(began: number = this.moment): void {
    this.#streak.reset();
    this.#lastSuccess = Math.max(this.#lastSuccess, began);
    this.isTroubled = this.#lastSuccess < this.moment;
    if (this.isOpen || this.#hasMissedOutage()) return this.#close();
    const disproved = this.#waiting.findLastIndex(({ lastFailure }) => lastFailure <= began) + 1;
    if (disproved === 0) return;
    const callers = this.#waiting.splice(0, disproved);
    this.#schedule();
    for (const caller of callers) caller.fail();
  }

  /** A call failed for a reason of its own. */
  failedOtherwise(): void {
    this.#streak.reset();
  }

  failed(error: unknown, call: FailedCall): void {
    if (!this.isTroubled) this.#knownOpenings = this.#streak.addOpenings(0);
    this.isTroubled = true;
    this.moment++;
    this.#lastError = error;
    this.#pause(!this.#outage && this.#streak.add(1) >= this.#after && call.mayOpen, call);
  }

  /** Puts the next probe off, if the breaker is open or `opens` now. */
  #pause(opens: boolean, { isProbe, isRepeated, waitMs }: Omit<FailedCall, "mayOpen">): void {
    const now = this.#host.clock.now();
    const error = this.#lastError;
    if (opens) this.#outage = { since: now, error, probes: 0, probeAt: now, freshAt: now };
    const outage = this.#outage;
    if (!outage) return;
    outage.error = error;
    const [firstMs, mostMs] = PROBE_MS[isRepeated ? "repeated" : "lost"];
    const pauseMs = opens || isProbe ? backoffMs(++outage.probes, firstMs, mostMs) : 0;
    outage.probeAt = Math.max(outage.probeAt, now + Math.max(pauseMs, waitMs));
    if (opens) {
      this.#streak.addOpenings(1);
      this.#host.changed(outage);
    }
    this.#schedule();
  }

  probeEnded(): void {
    this.#isProbing = false;
    this.#schedule();
  }

  hold(caller: Caller, isFresh: boolean): void {
    (isFresh ? this.#fresh : this.#waiting).push(caller);
    if (isFresh && this.#outage) this.#outage.freshAt = this.#host.clock.now();
    // An open breaker's timer is already set for the next probe.
    if (!this.isOpen || !this.#cancelTimer) this.#schedule();
  }

  /** Fails those that wait for a verdict, when nothing shows that there is an outage. Tells whether there were any. */
  failWaiting(): boolean {
    if (this.isOpen || this.#waiting.length === 0) return false;
    if (this.#hasOtherEvidence()) {
      this.#pause(true, { isProbe: false, isRepeated: true, waitMs: 0 });
      return false;
    }
    const waiting = this.#waiting;
    this.clear();
    for (const caller of waiting) caller.fail();
    return true;
  }

  /** Holds nothing back until the next run. */
  turnOff(isOff: boolean): void {
    this.#isOff = isOff;
    if (isOff) this.succeeded();
  }

  /** Forgets its callers, and not the outage. */
  clear(): void {
    this.#fresh = [];
    this.#waiting = [];
    this.#isProbing = false;
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
  }

  /** Whether another thread has found an outage since this one's calls failed. It may be over already. */
  #hasMissedOutage(): boolean {
    return this.#streak.addOpenings(0) > this.#knownOpenings && this.#holdsUnexcused();
  }

  #holdsUnexcused(): boolean {
    return this.#waiting.some(({ isExcused }) => !isExcused);
  }

  /** Whether other threads have completed the streak, or a few keys keep back the elements that would. */
  #hasOtherEvidence(): boolean {
    if (this.#hasMissedOutage() || (this.#streak.add(0) >= this.#after && this.#holdsUnexcused()))
      return true;
    const isUnrefuted = this.#waiting.some(({ firstFailure }) => firstFailure > this.#lastSuccess);
    return isUnrefuted && this.#host.behindKeys() >= this.#after;
  }

  #close(): void {
    // By turns, so that a fresh call soon shows whether one that fails again is bad, or the service down once more.
    const [waiting, fresh] = [this.#waiting, this.#fresh];
    const callers = [
      ...waiting.flatMap((caller, at) => [caller, fresh[at] ?? []].flat()),
      ...fresh.slice(waiting.length),
    ];
    const wasOpen = this.isOpen;
    this.clear();
    this.#outage = undefined;
    this.#streak.reset();
    this.#knownOpenings = this.#streak.addOpenings(0);
    if (wasOpen) this.#host.changed(undefined);
    for (const caller of callers) caller.resume("usual");
  }

  #schedule(): void {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    if (!this.holdsAny || this.#isProbing) return;
    const { clock } = this.#host;
    const outage = this.#outage;
    const now = clock.now();
    const behindKeys = this.#host.behindKeys();
    const giveUpAt = outage && outage.since + this.#giveUpMs;
    const at = outage ? Math.min(outage.probeAt, giveUpAt! > now ? giveUpAt! : Infinity) : now + VERDICT_MS;
    this.#cancelTimer = clock.after(
      Math.min(Math.max(Math.ceil(at - now), 0), this.#giveUpMs + VERDICT_MS),
      () => {
        this.#cancelTimer = undefined;
        if (outage) this.#probe(outage.since, outage.freshAt, outage.error);
        else if (this.#host.isBusy() || this.#isLineGrowing(behindKeys)) this.#schedule();
        else this.failWaiting();
      },
    );
  }

  #isLineGrowing(before: number): boolean {
    const now = this.#host.behindKeys();
    return now > before && now < this.#after;
  }

  #probe(since: number, freshAt: number, error: unknown): void {
    const host = this.#host;
    const now = host.clock.now();
    // A timer may be a moment early.
    if (now - since >= this.#giveUpMs - 1) {
      const expectsMore =
        host.isEndless && !host.hasEnded() && now - freshAt < Math.min(FRESH_MS, this.#giveUpMs);
      if (this.#fresh.length === 0 && !expectsMore) {
        for (const caller of this.#waiting.splice(0)) caller.fail();
        return this.#close();
      }
      if (!host.isEndless) return host.giveUp(now - since, error);
    }
    this.#isProbing = true;
    (this.#fresh.shift() ?? this.#waiting.shift())!.resume("probe");
  }
}
