import type { Failure } from "@spillway/core";
import type { HeldKeys } from "@spillway/core/internal";
import { type Observer, Subscriber } from "rxjs";

/** A `divertFailures`, as the operators before it see it. */
export interface Diversion {
  /** Set if it writes to a queue, which holds keys and needs the bytes for a replay. */
  readonly heldKeys: HeldKeys | undefined;
  /** Told of each failure that has been recorded upstream, and is on its way. */
  expect(failure: Failure): void;
}

/**
 * An operator's subscription to its source. As a `Subscriber` it exists before `subscribe` returns, which is what
 * lets `take` stop an endless synchronous source.
 */
export class Upstream<T> extends Subscriber<T> {
  readonly #observer: Observer<T>;
  readonly #diversion: Diversion | undefined;

  constructor(observer: Observer<T>, downstream?: Subscriber<never>, diversion?: Diversion) {
    super(downstream);
    this.#observer = observer;
    this.#diversion = diversion;
  }

  /** The nearest `divertFailures` downstream, if there is one. */
  static diversionOf(subscriber: Subscriber<never>): Diversion | undefined {
    let link: unknown = subscriber;
    while (link instanceof Subscriber) {
      if (#diversion in link && link.#diversion) return link.#diversion;
      link = (link as Upstream<never>).destination;
    }
    return undefined;
  }

  override next(value: T): void {
    if (!this.isStopped) this.#observer.next(value);
  }

  protected override _error(error: unknown): void {
    this.unsubscribe();
    this.#observer.error(error);
  }

  protected override _complete(): void {
    this.#observer.complete();
    this.unsubscribe();
  }
}
