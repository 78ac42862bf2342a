// The SDK is typed by shape and never imported: a second copy of it would not find the application's client.

/** The part of `@sentry/node` or `@sentry/browser` that Spillway uses. Pass the whole namespace. */
export interface SentrySdk {
  /** The client that `Sentry.init` made. */
  getClient(): object | undefined;
  /** Each event is sent on a new one of these. */
  readonly Scope: new () => object;
}

/** Throws unless `sdk` looks like a Sentry SDK. Later on, a reporter's errors would go unseen. */
export function checkSdk(caller: string, sdk: SentrySdk): void {
  if (typeof sdk?.getClient !== "function" || typeof sdk.Scope !== "function") {
    throw new TypeError(
      `${caller} takes the Sentry SDK first. Pass it from: import * as Sentry from "@sentry/node".`,
    );
  }
}

/** One line of a stack trace. */
export interface Frame {
  readonly filename?: string;
  readonly lineno?: number;
  readonly context_line?: unknown;
  readonly pre_context?: unknown;
  readonly post_context?: unknown;
  readonly vars?: unknown;
}

/** One error of a chain. */
export interface Exception {
  readonly type: string;
  readonly value: string;
  readonly mechanism: object;
  readonly stacktrace?: { readonly frames: readonly Frame[] };
}

/** An event as Spillway builds it. */
export interface SentryEvent {
  readonly event_id: string;
  readonly timestamp: number;
  readonly level: "error" | "fatal";
  readonly fingerprint: readonly string[];
  readonly exception: { readonly values: readonly Exception[] };
  readonly tags: Readonly<Record<string, string>>;
  readonly extra: Readonly<Record<string, unknown>>;
}

/** An event once scopes and integrations have added to it. */
export type ProcessedEvent = Partial<SentryEvent> & { readonly contexts?: Readonly<Record<string, unknown>> };

/** Turns a stack's lines into frames, oldest call first. */
export type StackParser = (stack: string) => Frame[];

/** The SDK's `Scope`. */
export interface Scope {
  addEventProcessor(processor: (event: ProcessedEvent, hint: { attachments?: unknown[] }) => object): void;
}

/** What came back for an event. It is empty if the event never reached Sentry. */
export interface Answer {
  readonly statusCode?: number;
  readonly headers?: Readonly<Record<string, string | null | undefined>>;
}

/** The SDK's `Client`. */
export interface Client {
  getDsn(): { readonly host: string } | undefined;
  getOptions(): { readonly enabled?: boolean; readonly tunnel?: string; readonly stackParser: StackParser };
  captureEvent(event: SentryEvent, hint: { event_id: string }, scope: Scope): string;
  addEventProcessor(processor: (event: object, hint: { originalException?: unknown }) => object | null): void;
  flush(timeoutMs: number): PromiseLike<boolean>;
  on(hook: "beforeSendEvent", listener: (event: ProcessedEvent) => void): () => void;
  on(hook: "afterSendEvent", listener: (event: ProcessedEvent, answer: Answer) => void): () => void;
}
