import { useEffect, useState } from "preact/hooks";
import type { Status } from "../../src/ui/api.ts";
import { isUnderWay } from "../../src/ui/operation-words.ts";
import { call } from "../server.ts";

const IDLE_PAUSE_MS = 1000;
const BUSY_PAUSE_MS = 150;

export interface Connection {
  /** The last one heard. */
  readonly status?: Status;
  /** Why the server cannot be reached now. */
  readonly lost?: string;
}

/** Polls the server while the tab is in view, and gives a function that polls at once. */
export function useStatus(): [Connection, () => void] {
  const [connection, setConnection] = useState<Connection>({});
  const [nudges, setNudges] = useState(0);

  useEffect(() => {
    const polling = new AbortController();
    const { signal } = polling;
    let timer: number | undefined;
    const poll = async (): Promise<void> => {
      let pause = IDLE_PAUSE_MS;
      try {
        const status = await call<Status>("status", { signal });
        setConnection({ status });
        if (isUnderWay(status.operation) || (status.revision === 0 && !status.problem)) pause = BUSY_PAUSE_MS;
      } catch (error) {
        if (!signal.aborted) setConnection((before) => ({ ...before, lost: (error as Error).message }));
      }
      if (!signal.aborted && !document.hidden) timer = setTimeout(poll, pause);
    };
    document.addEventListener("visibilitychange", () => setNudges(nudges + 1), { signal });
    void poll();
    return () => {
      polling.abort();
      clearTimeout(timer);
    };
  }, [nudges]);

  return [connection, () => setNudges((count) => count + 1)];
}
