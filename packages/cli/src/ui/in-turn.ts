import type { MiddlewareHandler } from "hono";

/**
 * Lets requests that read every failure through one at a time, and drops those that the page has given up on by then.
 * Typing a search makes several, and a question that has been put to a queue cannot be taken back.
 */
export function searchesInTurn(): MiddlewareHandler {
  let last: Promise<unknown> = Promise.resolve();
  return async (c, next) => {
    if (!c.req.query("text") && !c.req.query("context")) return next();
    const { signal } = c.req.raw;
    const turn = last.then(async () => (signal.aborted ? c.body(null, 204) : next()));
    last = turn.catch(() => {});
    return turn;
  };
}
