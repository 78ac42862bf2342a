import type { Outcome } from "@spillway/core";
import { newElement, type Plan } from "@spillway/core/internal";
import { Observable } from "rxjs";
import { Host } from "./engine-host.ts";

/** Runs a source's plain values through a whole plan. */
export function planObservable<T>(
  source: Observable<unknown>,
  plan: Plan,
  label: string,
  maxBacklog: number,
): Observable<Outcome<T>> {
  const last = plan.captures.at(-1)!;
  return new Observable((subscriber) => {
    const host = new Host({ label, plan, maxBacklog, captureOf: () => last }, subscriber);
    host.subscribe(source, (value) => host.push(newElement(value)));
  });
}
