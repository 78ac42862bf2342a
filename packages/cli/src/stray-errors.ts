/** How long work gets to store what it has finished. A hung store must not keep a broken process alive. */
const GRACE_MS = 10_000;

export const NEVER_SETTLES =
  "The pipeline is waiting on a promise that nothing can settle. Give its step a timeoutMs.";

const stray = new AbortController();
let isCancellable = false;

/** Runs work that an error thrown outside any step cancels, so that it stores what it has finished and rejects. */
export async function cancellable<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  isCancellable = true;
  try {
    const result = await work(stray.signal);
    stray.signal.throwIfAborted();
    return result;
  } finally {
    isCancellable = false;
  }
}

/** Calls `end` for what no `catch` can see: a floating rejection, a throw in a timer, an event loop that runs dry. */
export function onStrayError(end: (error: Error) => void): void {
  function cancel(error: Error): void {
    if (stray.signal.aborted) return;
    stray.abort(error);
    if (isCancellable) setTimeout(end, GRACE_MS, error);
    else end(error);
  }
  process.on("uncaughtException", (cause) => {
    const advice = "Look for a promise that is not awaited; SPILLWAY_DEBUG=1 shows the stack.";
    cancel(
      new Error(`An error was thrown outside any step: ${cause?.message ?? cause}. ${advice}`, { cause }),
    );
  });
  process.on("beforeExit", () => cancel(new Error(NEVER_SETTLES)));
}
