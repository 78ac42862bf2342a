import { existsSync } from "node:fs";
import type { Failure } from "@spillway/core";
import { fileDeadLetters } from "@spillway/file";
import { type Ended, jsonLines, type Running, type Workspace } from "../workspace.ts";

/** The parts of a job's module, as code. `at(name)` is a path in the folder of one run. */
export interface Module {
  readonly before?: string;
  readonly source?: string;
  readonly steps: string;
  readonly outputs?: string;
  readonly more?: string;
}

export function writeJob(user: Workspace, parts: Module, path = "job.js"): void {
  const { before = "", source = 'readRecords("in.jsonl")', outputs = 'jsonLinesSink(at("out"))' } = parts;
  user.write(
    path,
    `import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, threadId } from "node:worker_threads";
import { batchSink, CollectionComposer, defineJob } from "@spillway/core";
import { csvSink, fileDeadLetters, jsonLinesSink, readRecords } from "@spillway/file";
const at = (name) => process.env.RUN + "/" + name;
mkdirSync(process.env.RUN, { recursive: true });
const log = (name, value) => appendFileSync(at(name), JSON.stringify(value) + "\\n");
const fail = (error) => { throw error; };
// No thread gets past this until two have a record, so that a test is sure to use both.
let isMet = isMainThread;
function meet(value) {
  if (!isMet) log("met", threadId);
  while (!isMet) isMet = readFileSync(at("met"), "utf8").split("\\n").length > 2;
  return value;
}
${before}
export default defineJob({
  name: "orders",
  source: ${source},
  pipeline: CollectionComposer.create()${parts.steps},
  outputs: ${outputs},
  deadLetters: fileDeadLetters(at("dead")),
  ${parts.more ?? ""}
});`,
  );
}

export const ids = (count: number): number[] => Array.from({ length: count }, (_, id) => id);

export function writeInput(user: Workspace, count: number): void {
  user.write(
    "in.jsonl",
    ids(count).reduce((text, id) => `${text}{"id":${id}}\n`, ""),
  );
}

/** Runs of a job that share their outputs and their queue. */
export class Trial {
  readonly #user: Workspace;
  readonly #folder: string;
  readonly #env: Record<string, string>;

  constructor(user: Workspace, folder = "run", env: Record<string, string> = {}) {
    this.#user = user;
    this.#folder = folder;
    this.#env = { ...env, RUN: folder };
  }

  start(command: string, env?: Record<string, string>): Running {
    return this.#user.start(command.split(" "), { env: { ...this.#env, ...env } });
  }

  run(flags = "--threads 2", env?: Record<string, string>): Promise<Ended> {
    return this.start(`run job.js ${flags}`.trim(), env).ended;
  }

  text(name = "out"): string {
    const path = `${this.#folder}/${name}`;
    return existsSync(this.#user.path(path)) ? this.#user.read(path) : "";
  }

  lines(name = "out") {
    return jsonLines(this.text(name));
  }

  ids(): number[] {
    return this.lines().map(({ id }) => id);
  }

  async failures(): Promise<Failure[]> {
    const queue = fileDeadLetters(this.#user.path(`${this.#folder}/dead`));
    const failures: Failure[] = [];
    for await (const failure of queue.read()) failures.push(failure);
    await queue.close();
    return failures;
  }

  /** All that a run leaves, but for times, the calls under a step, and its folder. */
  async everything({ code, stdout }: Ended) {
    const failures = (await this.failures()).map((failure) => {
      const { timestamp: _, stackTrace, exceptionDetails, ...rest } = failure.toJSON();
      const details = { ...exceptionDetails, stackLength: 0 };
      return JSON.stringify({ ...rest, details, stackTrace }, (key, value) =>
        /^stack(Trace)?$/.test(key) ? value.replace(/\n +at .*/g, "") : value,
      ).replaceAll(`${this.#folder}/`, "");
    });
    return { code, stdout, outputs: this.text(), failures };
  }
}

/** What a job leaves without threads, and what it leaves with two. */
export async function bothWays(user: Workspace, flags = "--json", envs: Record<string, string>[] = []) {
  const [plain, threaded] = [new Trial(user, "plain", envs[0]), new Trial(user, "threaded", envs[1])];
  return {
    expected: await plain.everything(await plain.run(flags)),
    actual: await threaded.everything(await threaded.run(`${flags} --threads 2`.trim())),
    threaded,
  };
}

/** Filters, fans out, takes a later origin, and fails before and after each. */
export const BUSY_STEPS = `
  .map("Read", meet)
  .map("Parse", (row) => ({ id: Number(typeof row === "string" ? JSON.parse(row).id : row.id) }))
  .map("Check", (row) => (row.id % 97 === 5 ? fail(new RangeError("Order " + row.id + " is bad")) : row))
  .filter("Keep", ({ id }) => id % 7 !== 3)
  .withOriginElement()
  .flatMap("Split", ({ id }) => Array.from({ length: id % 3 }, (_, part) => ({ id, part })))
  .map("Price", async (row) => (row.id % 101 === 2 && row.part === 1 ? fail(new Error("No price")) : row))
  .withConcurrency(4)`;
