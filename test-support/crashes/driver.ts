import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

interface Element {
  readonly id: number | string;
  /** Left out of a record that has not been split. */
  readonly part?: number | string;
}

export interface CrashTrial {
  /** A module that calls `obey` from `program.mjs`, on built packages. */
  readonly program: URL;
  readonly args: readonly string[];
  readonly seed: number;
  readonly ordered: boolean;
  /** Each kill also loses a random part of what was written to files and not synced. */
  readonly powerCut?: boolean;
  /** For a quicker trial: kills only at every so many points, which the seed chooses. */
  readonly stride?: number;
  /** Appends records to the input, for a program with a source of its own. */
  feed?(records: readonly { readonly id: number }[]): unknown;
  /** All outputs so far. It throws on one that is torn. */
  stored(): Iterable<Element> | Promise<Iterable<Element>>;
}

interface Order {
  readonly action: "run" | "replay";
  readonly limit?: number;
  readonly failureRate?: number;
  /** The phase `commits` begins with the first step. */
  readonly kill?: { readonly phase: "recovery" | "commits"; readonly point: number };
}

const RECORDS_PER_RUN = 6;
const LETTERS_PER_REPLAY = 4;
const RECOVERY_POINTS = 30;

/**
 * Kills a job's run at the first point at which it changes a disk or writes to a socket, the next run at the second,
 * and so on until one ends by itself. After every other kill, it also kills the recovery. It then does the same to
 * replays. After each series, every element must be an output or a dead letter exactly once. Gives the counts of kills.
 */
export async function crashEverywhere(trial: CrashTrial): Promise<{ runs: number; replays: number }> {
  const job = new CrashingJob(trial);
  const runs = await job.sweep(async () => {
    await job.feed(RECORDS_PER_RUN);
    return { action: "run" };
  });
  // A stock of dead letters that outlasts the replays.
  await job.feed(300);
  await job.check({ action: "run", failureRate: 0.5 });
  const replays = await job.sweep(async () => ({
    action: "replay",
    limit: LETTERS_PER_REPLAY,
    failureRate: 0.3,
  }));
  expect(await job.check({ action: "replay", failureRate: 0 })).toEqual([]);
  return { runs, replays };
}

class CrashingJob {
  readonly #trial: CrashTrial;
  #records = 0;
  #starts = 0;

  constructor(trial: CrashTrial) {
    this.#trial = trial;
  }

  async feed(count: number): Promise<void> {
    await this.#trial.feed?.(Array.from({ length: count }, () => ({ id: this.#records++ })));
    if (!this.#trial.feed) this.#records += count;
  }

  async sweep(next: () => Promise<Order>): Promise<number> {
    const { seed, stride = 1 } = this.#trial;
    for (let kills = 0; ; kills++) {
      const point = 1 + (seed % stride) + kills * stride;
      const letters = await this.#start({ ...(await next()), kill: { phase: "commits", point } });
      if (letters) {
        await this.#expectEachOnce(letters);
        return kills;
      }
      if ((kills + seed) % 2 === 0) continue;
      const early = 1 + ((point * 7 + seed * 13) % RECOVERY_POINTS);
      await this.#start({ ...(await next()), kill: { phase: "recovery", point: early } });
    }
  }

  /** Gives the elements of the dead letters. */
  async check(order: Order): Promise<Element[]> {
    const letters = (await this.#start(order))!;
    await this.#expectEachOnce(letters);
    return letters;
  }

  /** Gives nothing if the process killed itself. */
  async #start(order: Order): Promise<Element[] | undefined> {
    const { program, args, seed, ordered, powerCut } = this.#trial;
    const whole = {
      failureRate: 0.15,
      ...order,
      ordered,
      powerCut,
      records: this.#records,
      seed: seed * 10_000 + ++this.#starts,
    };
    const child = spawn(process.execPath, [fileURLToPath(program), ...args], {
      env: { ...process.env, CRASH_ORDER: JSON.stringify(whole) },
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const [printed, errors, [code, signal]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    if (signal === "SIGKILL" && order.kill) return undefined;
    if (code !== 0) throw new Error(`${JSON.stringify(whole)} ended with ${signal ?? code}:\n${errors}`);
    return JSON.parse(printed);
  }

  async #expectEachOnce(letters: readonly Element[]): Promise<void> {
    const counts = new Map<string, number>();
    for (let id = 0; id < this.#records; id++) for (const name of partsOf({ id })) counts.set(name, 0);
    for (const element of [...(await this.#trial.stored()), ...letters]) {
      for (const name of partsOf(element)) counts.set(name, (counts.get(name) ?? Number.NaN) + 1);
    }
    expect([...counts].filter(([, count]) => count !== 1)).toEqual([]);
    const named = letters.map(({ id, part }) => `${id}/${part}`);
    expect(named).toEqual([...new Set(named)]);
  }
}

/** The outputs that the program's pipeline makes of an element. */
function partsOf({ id, part }: Element): string[] {
  if (part !== undefined) return [`${id}/${part}`];
  return Number(id) % 7 === 3
    ? []
    : Array.from({ length: 1 + (Number(id) % 3) }, (_, each) => `${id}/${each}`);
}
