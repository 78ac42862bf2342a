import { execFile, spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { HOW_TO_GET_POSTGRES, postgresProgram, serverAccount } from "./programs.ts";

const HOST = "127.0.0.1";

export interface PostgresServer {
  readonly host: string;
  readonly port: number;
  readonly url: string;
  /** The id of its first process, whose children the others are. */
  readonly pid: number;
  /** Sends SIGKILL to each of its processes, and keeps its files. */
  kill(): Promise<void>;
  /** Starts a killed server again, on the same port and files. */
  start(): Promise<void>;
  /** Ends the server and deletes its files. */
  stop(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Starts a server in a scratch folder, on a free loopback port. `settings` are those of postgresql.conf. */
export async function startPostgres(
  settings: Readonly<Record<string, string>> = {},
): Promise<PostgresServer> {
  const [initdb, postgres] = ["initdb", "postgres"].map(postgresProgram);
  if (!initdb || !postgres) throw new Error(`Postgres was not found. ${HOW_TO_GET_POSTGRES}`);
  const folder = await mkdtemp(join(tmpdir(), "spillway-postgres-"));
  const account = serverAccount();
  if (account) await chown(folder, account.uid, account.gid);
  const options = { ...account, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: "C" } };
  // Other users of the machine can reach loopback too.
  const password = randomBytes(16).toString("hex");
  await writeFile(join(folder, "password"), password);
  const flags = "-D data -U postgres -A password --pwfile password -E UTF8 --no-sync".split(" ");
  await promisify(execFile)(initdb, flags, options);

  let port = 0;
  let running: { readonly pid: number; end(signal: NodeJS.Signals): Promise<unknown> } | undefined;

  function start(): Promise<void> {
    const all = {
      listen_addresses: HOST,
      port,
      unix_socket_directories: "",
      log_min_messages: "log",
      ...settings,
    };
    const args = Object.entries(all).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
    const child = spawn(postgres!, ["-D", "data", ...args], {
      ...options,
      stdio: ["ignore", "ignore", "pipe"],
    });
    const quit = (): boolean => child.kill("SIGQUIT");
    process.once("exit", quit);
    // Its children share the pipe, so this waits for them too.
    const closed = once(child, "close").finally(() => process.off("exit", quit));
    running = { pid: child.pid!, end: (signal) => (child.kill(signal), closed) };
    return new Promise((resolve, reject) => {
      let log = "";
      child.stderr.on("data", (chunk: Buffer) => {
        log = (log + chunk.toString()).slice(-8192);
        if (log.includes("ready to accept connections")) resolve();
      });
      closed.then(() => reject(new Error(`Postgres ended before it was ready:\n${log}`)), reject);
    });
  }

  async function kill(): Promise<void> {
    if (!running) return;
    const server = running;
    running = undefined;
    // Paused first, so that it starts no child in place of those that are killed.
    process.kill(server.pid, "SIGSTOP");
    spawnSync("pkill", ["-KILL", "-P", String(server.pid)]);
    await server.end("SIGKILL");
  }

  async function stop(): Promise<void> {
    await running?.end("SIGQUIT");
    await rm(folder, { recursive: true, force: true });
  }

  for (let attempt = 1; ; attempt++) {
    port = await freePort();
    try {
      await start();
      const url = `postgres://postgres:${password}@${HOST}:${port}/postgres`;
      return {
        host: HOST,
        port,
        url,
        get pid() {
          return running!.pid;
        },
        kill,
        start,
        stop,
      };
    } catch (error) {
      // Another process can take the port between the probe and the start.
      if (attempt < 5 && String(error).includes("Address already in use")) continue;
      await stop();
      throw error;
    }
  }
}
