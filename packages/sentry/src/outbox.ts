import { endHungRequests } from "./end-hung-requests.ts";
import { rateLimitMs } from "./rate-limit.ts";
import { backgroundTimer, nodeProcess } from "./runtime.ts";
import type { Client, SentryEvent, SentrySdk, StackParser } from "./sdk.ts";
import { type SendResult, sendEvent } from "./send-event.ts";

// The SDK discards whatever exceeds 64 events in flight, and the application needs room for its own.
const MAX_IN_FLIGHT = 16;
const MAX_WAITING = 1000;
const FIRST_PAUSE_MS = 200;
const MAX_PAUSE_MS = 60_000;
const MAX_FLUSH_PAUSE_MS = 1000;
const FLUSH_MS = 10_000;

/** An event to be sent. It is built only when its turn comes, and anew for a retry, since the SDK changes it. */
export interface Report {
  readonly build: (parseStack: StackParser) => SentryEvent;
  /** Goes ahead of mere repeats of a cause. */
  readonly urgent: boolean;
}

const outboxes = new WeakMap<object, Outbox>();

/** The outbox of the SDK's current client, or nothing if that client sends nothing. */
export function outboxOf(sdk: SentrySdk): Outbox | undefined {
  const client = sdk.getClient() as Client | undefined;
  if (!client?.getDsn() || client.getOptions().enabled === false) return undefined;
  if (!outboxes.has(client)) outboxes.set(client, new Outbox(sdk, client));
  return outboxes.get(client);
}

/** Delivers one client's reports in the background, pausing for longer and longer while Sentry is unwell. */
export class Outbox {
  readonly #releases = new Set<() => void>();
  readonly #sdk: SentrySdk;
  readonly #client: Client;
  #waiting: Report[] = [];
  #inFlight = 0;
  #pause: NodeJS.Timeout | undefined;
  #failedTries = 0;
  #lastResult: SendResult | undefined;
  #silent = false;
  #lost = 0;
  #unflushed = false;
  #exiting = false;
  #limitedUntil = 0;
  #flushing: { readonly done: Promise<void>; readonly until: number; readonly end: () => void } | undefined;

  constructor(sdk: SentrySdk, client: Client) {
    this.#sdk = sdk;
    this.#client = client;
    endHungRequests(
      client,
      () => this.#silent,
      () => this.#exiting,
    );
    client.on("afterSendEvent", (_, answer) => {
      if (answer.statusCode) this.#limitedUntil = Date.now() + rateLimitMs(answer);
    });
    nodeProcess?.on("beforeExit", () => this.#beforeExit());
  }

  /** Queues a report and returns at once. */
  add(report: Report): void {
    this.#unflushed = true;
    this.#exiting = false;
    this.#enqueue(report);
    this.#pause ??= backgroundTimer(() => this.#resume(), 0);
  }

  /** Makes sure that a flush comes before exit, and that it first calls `release` for what a sink holds back. */
  flushLater(release: () => void): void {
    this.#releases.add(release);
    this.#unflushed = true;
  }

  /** Undoes {@link flushLater} for a sink that holds nothing back any more. */
  forget(release: () => void): void {
    this.#releases.delete(release);
  }

  /** Waits until all is delivered, the time is up, or Sentry is plainly not going to take it in time. Never rejects. */
  flush(): Promise<void> {
    for (const release of this.#releases) release();
    this.#releases.clear();
    this.#unflushed = false;
    if (this.#flushing) return this.#flushing.done;

    let resolve: () => void;
    const done = new Promise<void>((settle) => (resolve = settle));
    const end = () => {
      clearTimeout(deadline);
      this.#flushing = undefined;
      this.#warnOfUndelivered();
      resolve();
    };
    // The one timer that keeps the process alive.
    const deadline = setTimeout(end, FLUSH_MS);
    this.#flushing = { done, until: Date.now() + FLUSH_MS, end };
    this.#failedTries = 0;
    this.#resume();
    return done;
  }

  #beforeExit(): void {
    if (this.#unflushed && !this.#silent) return void this.flush();
    if (this.#unflushed) this.#warnOfUndelivered();
    this.#unflushed = false;
    // A failed retry makes the SDK send a report on exit, during which the next retry would fall due, and so on.
    this.#waiting = [];
    this.#exiting = true;
  }

  #enqueue(report: Report): void {
    const firstRepeat = report.urgent ? this.#waiting.findIndex(({ urgent }) => !urgent) : -1;
    this.#waiting.splice(firstRepeat < 0 ? this.#waiting.length : firstRepeat, 0, report);
    this.#lost += this.#waiting.splice(MAX_WAITING).length;
  }

  #resume(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#sendWaiting();
  }

  #sendWaiting(): void {
    // While Sentry is unwell, one report at a time finds out whether it has recovered.
    const limit = this.#failedTries > 0 ? 1 : MAX_IN_FLIGHT;
    while (!this.#pause && this.#inFlight < limit && this.#waiting.length > 0) {
      this.#inFlight++;
      void this.#deliver(this.#waiting.shift()!);
    }
    if (this.#inFlight + this.#waiting.length === 0) this.#flushing?.end();
  }

  async #deliver(report: Report): Promise<void> {
    const result = await this.#send(report).catch(() => "dropped" as const);
    this.#inFlight--;
    if (result !== "dropped") this.#lastResult = result;
    if (result === "unanswered") this.#silent = true;
    else if (typeof result === "number") this.#silent = false;

    if (mayPass(result)) {
      this.#enqueue(report);
      if (this.#inFlight === 0 || this.#failedTries === 0) this.#backOff(result);
    } else if (result !== "dropped") {
      this.#failedTries = 0;
      if (typeof result === "number" && result >= 300) this.#lost++;
    }
    this.#sendWaiting();
  }

  async #send({ build }: Report): Promise<SendResult> {
    return sendEvent(this.#sdk, this.#client, build(this.#client.getOptions().stackParser));
  }

  #backOff(result: SendResult): void {
    clearTimeout(this.#pause);
    const ms = Math.min(
      FIRST_PAUSE_MS * 2 ** this.#failedTries++,
      this.#flushing ? MAX_FLUSH_PAUSE_MS : MAX_PAUSE_MS,
    );
    this.#pause = backgroundTimer(() => this.#resume(), ms);
    if (this.#flushing && (result === "unanswered" || this.#limitedUntil > this.#flushing.until))
      this.#flushing.end();
  }

  #warnOfUndelivered(): void {
    const count = this.#lost + this.#inFlight + this.#waiting.length;
    this.#lost = 0;
    if (count === 0) return;
    const reason =
      typeof this.#lastResult === "number"
        ? `its last answer was ${this.#lastResult}`
        : "it is unreachable, slow or rate-limiting";
    console.warn(
      `Spillway: Sentry has not taken ${count} of the reports: ${reason}. Stored failures are not affected.`,
    );
  }
}

/** Whether the trouble may pass, so that the report is worth another try. */
function mayPass(result: SendResult): boolean {
  return typeof result === "number" ? result === 429 || result >= 500 : result !== "dropped";
}
