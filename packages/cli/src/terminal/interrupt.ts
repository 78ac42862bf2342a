import { constants } from "node:os";
import { exitNow, exitWith, withHowFar } from "../ending.ts";
import { note } from "./streams.ts";

/** npm and pnpm pass on a Ctrl-C that the terminal has already sent here, so one press can arrive twice. */
const ECHO_MS = 500;

/**
 * Aborts at the first Ctrl-C or SIGTERM, and sets the exit code that a shell would, so that work cut short never
 * looks whole. A `service` has no other way to end, and so exits with 0. A second signal ends the process.
 */
export function stopOnInterrupt(
  whatNow: string,
  { service }: { readonly service?: boolean } = {},
): AbortSignal {
  const stop = new AbortController();
  let firstAt = 0;
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    // Ahead of any hook of the user's module, which may exit.
    process.prependListener(name, () => {
      const code = 128 + constants.signals[name];
      if (!stop.signal.aborted) {
        firstAt = performance.now();
        if (!service) exitWith(code);
        note(name === "SIGINT" ? `${whatNow} Press Ctrl-C again to quit at once.` : whatNow);
        stop.abort(new Error("Interrupted."));
      } else if (performance.now() - firstAt > ECHO_MS) {
        exitWith(code);
        note(withHowFar("Quit without waiting."));
        exitNow();
      }
    });
  }
  return stop.signal;
}
