import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../../src/ui/api.ts";
import { call, post } from "../server.ts";

export interface Answer<T> {
  /** The latest that arrived, which stays while the next is on its way. */
  readonly value?: T | undefined;
  readonly problem?: Problem;
  /** Whether the value is still that of another question. */
  readonly stale: boolean;
}

interface Asked<T> extends Omit<Answer<T>, "stale"> {
  readonly question?: string;
  readonly version?: string;
}

/**
 * Asks the server, with a body if there is one. Another question replaces one that is under way. Another version waits
 * for it, or a queue that changes faster than it answers would never be shown. An empty path or version asks nothing.
 */
export function useAnswer<T>(path: string, version: string, body?: unknown): Answer<T> {
  const question = JSON.stringify([path, body]);
  const [answer, setAnswer] = useState<Asked<T>>({});
  const due = Boolean(path && version) && (answer.question !== question || answer.version !== version);

  useEffect(() => {
    if (!due) return undefined;
    const request = new AbortController();
    const { signal } = request;
    (body === undefined ? call<T>(path, { signal }) : post<T>(path, body, signal)).then(
      (value) => signal.aborted || setAnswer({ question, version, value }),
      (problem: Problem) =>
        signal.aborted ||
        setAnswer((old) => ({
          question,
          version,
          problem,
          value: old.question === question ? old.value : undefined,
        })),
    );
    return () => request.abort();
  }, [question, due, answer]);
  return { ...answer, stale: answer.question !== question };
}
