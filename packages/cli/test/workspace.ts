import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";

const BIN = fileURLToPath(new URL("../bin/spillway.js", import.meta.url));
export const CORE = fileURLToPath(new URL("../../core", import.meta.url));

/** util-linux's `script` gives a command a real terminal. */
export const hasTerminal =
  spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux") ?? false;

export interface Ended {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

interface Options {
  readonly input?: string;
  readonly env?: Record<string, string>;
}

/** A process under way. */
export class Running {
  stdout = "";
  stderr = "";
  readonly child: ChildProcess;
  readonly ended: Promise<Ended>;

  constructor(child: ChildProcess) {
    this.child = child;
    child.stdin?.on("error", () => {});
    for (const name of ["stdout", "stderr"] as const) {
      child[name]?.setEncoding("utf8").on("data", (text: string) => {
        this[name] += text;
        child.emit("printed");
      });
    }
    this.ended = once(child, "close").then(([code]) => ({ code, stdout: this.stdout, stderr: this.stderr }));
  }

  /** Waits until the process has printed `text`, on either stream. */
  async printed(text: string | RegExp): Promise<void> {
    const seen = () =>
      [this.stdout, this.stderr].some((all) =>
        typeof text === "string" ? all.includes(text) : text.test(all),
      );
    while (!seen()) {
      const ended = await Promise.race([once(this.child, "printed").then(() => false), this.ended]);
      if (ended && !seen())
        throw new Error(`It ended without printing ${text}:\n${this.stdout}${this.stderr}`);
    }
  }
}

/** A user's folder, with the library installed in it, in which the command runs as a real process. */
export class Workspace {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), "spillway-cli-")));
  readonly #started: Running[] = [];

  constructor() {
    mkdirSync(this.path("node_modules/@spillway"), { recursive: true });
    for (const name of ["core", "file", "postgres", "redis"])
      symlinkSync(join(CORE, "..", name), this.path(`node_modules/@spillway/${name}`));
    symlinkSync(realpathSync(join(CORE, "../cli/node_modules/ioredis")), this.path("node_modules/ioredis"));
    symlinkSync(realpathSync(join(CORE, "../postgres/node_modules/pg")), this.path("node_modules/pg"));
    this.write("package.json", '{ "type": "module" }');
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, content: string | Uint8Array): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  start(args: readonly string[], { env }: Options = {}): Running {
    return this.#spawn(process.execPath, [BIN, ...args], env);
  }

  spillway(args: readonly string[], options: Options = {}): Promise<Ended> {
    const { child, ended } = this.start(args, options);
    child.stdin?.end(options.input);
    return ended;
  }

  /** Runs the command with a shell's redirection or pipe after it. */
  shell(args: readonly string[], rest: string): Promise<Ended> {
    return this.#spawn("bash", ["--norc", "-o", "pipefail", "-c", `${commandLine(args)} ${rest}`]).ended;
  }

  /** Starts the command on a terminal. All that the screen gets is in `stdout`. */
  onTerminal(args: readonly string[], { env, columns = 160 }: Options & { columns?: number } = {}): Running {
    const line = `stty cols ${columns} rows 50; exec ${commandLine(args)}`;
    return this.#spawn("script", ["-qec", line, "/dev/null"], {
      TERM: "xterm-256color",
      SHELL: "/bin/sh",
      ...env,
    });
  }

  async remove(): Promise<void> {
    for (const { child } of this.#started) child.kill("SIGKILL");
    await Promise.all(this.#started.map(({ ended }) => ended));
    rmSync(this.folder, { recursive: true, force: true });
  }

  #spawn(program: string, args: string[], env?: Record<string, string>): Running {
    const running = new Running(
      spawn(program, args, { cwd: this.folder, env: { PATH: process.env.PATH, ...env } }),
    );
    this.#started.push(running);
    return running;
  }
}

function commandLine(args: readonly string[]): string {
  return [process.execPath, BIN, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}

/** The lines left on a screen, without colour or erased progress. */
export function screenLines(stdout: string): string[] {
  return stdout
    .trimEnd()
    .split("\r\n")
    .map((line) => stripVTControlCharacters(line.split("\r").at(-1)!));
}

export function jsonLines(text: string) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
