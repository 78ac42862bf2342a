/** One end of a line between two threads. A message is copied as `structuredClone` does, and arrives in order. */
interface Port {
  post(message: unknown): void;
  listen(listener: (message: unknown) => void): void;
}

/** A thread, as the main thread holds it. */
export interface StartedThread extends Port {
  /** Resolves with the reason once the thread is gone and all its messages have arrived. */
  readonly ended: Promise<unknown>;
  terminate(): void;
}

/** What the command gives a job's `run` under `--threads`. Each thread loads the job, and calls `serveJob`. */
export interface Threads {
  readonly count: number;
  start(): StartedThread;
}

/** What a thread's host gives `serveJob`. */
export interface ThreadHost extends Port {
  /** Cancels the steps, and ends the run with its reason. */
  readonly signal: AbortSignal;
  /** Told whether the thread is waiting for a message. While it is not, only its steps should keep it alive. */
  expect(isWaiting: boolean): void;
  /** No program can tell by itself, and a proxy cannot be posted. */
  readonly isProxy: (value: object) => boolean;
  /** Resolves once all that the thread has printed has left it. */
  flush(): Promise<void>;
}
