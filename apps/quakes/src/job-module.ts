import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const COMMAND = fileURLToPath(new URL("../node_modules/@spillway/cli/bin/spillway.js", import.meta.url));

/** A job module in a folder of its own, as the command takes it. */
export class JobModule {
  readonly path: string;
  readonly outputs: string;
  readonly queue: string;
  readonly #folder: string;
  readonly #feed: string;

  constructor(folder: string, feed: string) {
    this.#folder = folder;
    this.#feed = resolve(feed);
    this.path = join(folder, "job.mjs");
    this.outputs = join(folder, "quakes.jsonl");
    this.queue = join(folder, "dead.jsonl");
  }

  /** Deletes the outputs, the position and the dead letters of an earlier demo. */
  async startAfresh(): Promise<void> {
    await mkdir(this.#folder, { recursive: true });
    for (const file of [this.outputs, `${this.outputs}.spillway`, this.queue])
      await rm(file, { force: true });
  }

  /** Writes the module, with the first pipeline or the fixed one. */
  async use(version: "first" | "fixed"): Promise<void> {
    const own = (name: string): string => JSON.stringify(new URL(name, import.meta.url).href);
    const lines = [
      `import pipeline from ${own(`${version}-pipeline.js`)};`,
      `import { quakesJob } from ${own("job.js")};`,
      "",
      `export default quakesJob(pipeline, ${JSON.stringify(this.#feed)}, import.meta.url);`,
    ];
    await writeFile(this.path, `${lines.join("\n")}\n`);
  }

  async readOutputs(): Promise<string[]> {
    const text = await readFile(this.outputs, "utf8").catch(() => "");
    return text.split("\n").filter(Boolean);
  }

  /** Runs `spillway VERB` on the module, and gives what it printed. It is killed once it has stored `killAt` outputs. */
  async command(verb: string, killAt = Infinity): Promise<{ said: string; wasKilled: boolean }> {
    const child = spawn(process.execPath, [COMMAND, verb, this.path], { stdio: ["ignore", "pipe", "pipe"] });
    let said = "";
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (said += text));
    const killIfDue = async (): Promise<unknown> =>
      (await this.readOutputs()).length >= killAt && child.kill("SIGKILL");
    const watcher = killAt < Infinity ? watch(this.#folder, () => void killIfDue()) : undefined;
    const [code, signal] = await once(child, "close");
    watcher?.close();
    if (code) throw new Error(said.trim());
    return { said: said.trim(), wasKilled: signal === "SIGKILL" };
  }
}
