import { addChild, type Call, Deferred } from "@spillway/core/internal";
import type { Observable } from "rxjs";
import { Upstream } from "./upstream.ts";

/** The array of an inner observable's values, held until it completes since one that errors must give none. */
export function valuesOf(inner: Observable<unknown>, call: Call): Deferred {
  return new Deferred((resolve, reject) => {
    const values: unknown[] = [];
    const subscription: Upstream<unknown> = new Upstream({
      next(value) {
        try {
          addChild(values, value);
        } catch (error) {
          subscription.error(error);
        }
      },
      error: reject,
      complete: () => resolve(values),
    });
    call.onAbort(() => subscription.unsubscribe());
    if (!subscription.closed) inner.subscribe(subscription);
  });
}
