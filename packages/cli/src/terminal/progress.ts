import { setStatus } from "./streams.ts";
import { duration, number } from "./words.ts";

const REDRAW_MS = 200;
const BAR_WIDTH = 16;

/** How much of the work is done, in any one unit. */
interface Share {
  readonly done: number;
  readonly total: number;
}

/** What the line says. With a `count` it gives the rate, and with a `share` a bar and the time left. */
export interface Status {
  readonly text: string;
  readonly count?: number;
  readonly share?: Share | undefined;
}

/** The line for work that has run for so many seconds. What matters most comes first, since a narrow screen cuts it. */
export function statusLine(activity: string, { text, count, share }: Status, seconds: number): string {
  const rate = count
    ? [`${count < 10 * seconds ? (count / seconds).toFixed(1) : number(Math.round(count / seconds))}/s`]
    : [];
  if (!share?.total) return `${activity}: ${text} (${[...rate, duration(seconds)].join(", ")})`;
  const part = Math.min(share.done / share.total, 1);
  const bar = "#".repeat(Math.floor(part * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
  const left = part > 0 && part < 1 ? [`${duration((seconds * (1 - part)) / part)} left`] : [];
  return `${activity}: [${bar}] ${[`${Math.floor(part * 100)}%`, ...rate, ...left].join(", ")}; ${text}`;
}

/** One line on a terminal that says how far long work has come. Work that ends quickly shows none. */
export class Progress {
  #describe: (() => Status) | undefined;

  /** Shows the line while `work` runs. */
  static async during<T>(activity: string, work: (progress: Progress) => Promise<T>): Promise<T> {
    const progress = new Progress();
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return work(progress);
    const start = performance.now();
    const timer = setInterval(() => {
      if (!progress.#describe) return;
      const line = statusLine(activity, progress.#describe(), (performance.now() - start) / 1000);
      // A line that wrapped could not be erased.
      setStatus(line.slice(0, (process.stderr.columns || 80) - 1));
    }, REDRAW_MS).unref();
    try {
      return await work(progress);
    } finally {
      clearInterval(timer);
      setStatus();
    }
  }

  /** `describe` is called only when the line is drawn. Without one, drawing pauses. */
  show(describe: (() => Status) | undefined): void {
    this.#describe = describe;
  }
}
