// Opt-in: SPILLWAY_BEAM_PYTHON names a Python that has apache-beam.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import * as beam from "apache-beam";
import { PortableRunner } from "apache-beam/runners/portable_runner/runner";
import { reshuffle } from "apache-beam/transforms/utils";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { spillway, writeFailures } from "../../src/transform.ts";
import { module, scratch, windowed } from "../beam.ts";

const python = process.env.SPILLWAY_BEAM_PYTHON;
const require = createRequire(import.meta.url);
process.env.no_grpc_proxy = "127.0.0.1,localhost";

async function run(pipeline, repeats = 0) {
  const script = fileURLToPath(new URL("job-service.py", import.meta.url));
  const service = spawn(python!, [script, String(repeats)], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void service.stdin.end());
  const [port] = await once(service.stdout, "data");
  const jobEndpoint = `127.0.0.1:${Number(String(port))}`;
  return new PortableRunner({ jobEndpoint, environmentType: "LOOPBACK" }).run(pipeline);
}

/** Has the loopback pool start the SDK's worker program, in a process that has not loaded Spillway. */
function useWorkerProcesses() {
  const { getRegisteredModules } = require("apache-beam/serialization");
  const { ExternalWorkerPool } = require("apache-beam/worker/external_worker_service");
  const { start } = ExternalWorkerPool.prototype;
  const pids: number[] = [];
  const spy = vi.spyOn(ExternalWorkerPool.prototype, "start").mockImplementation(async function () {
    const address = await start.call(this);
    const [, handler] = [...this.server.handlers].find(([path]) => path.endsWith("/StartWorker"));
    handler.func = ({ request }, done) => {
      const options = JSON.stringify({ registered_node_modules: getRegisteredModules() });
      const flags = [`--id=${request.workerId}`, `--control_endpoint=${request.controlEndpoint.url}`];
      const program = require.resolve("apache-beam/worker/worker_main");
      // The SDK looks for each module beside itself, where a workspace's own packages are not.
      const env = {
        ...process.env,
        NODE_PATH: fileURLToPath(new URL("../../../../test/node_modules", import.meta.url)),
      };
      const stdio = ["ignore", "ignore", "inherit"];
      const worker = spawn(process.execPath, [program, ...flags, `--options=${options}`], { env, stdio });
      pids.push(worker.pid!);
      onTestFinished(() => void worker.kill());
      done(null, { error: "" });
    };
    return address;
  });
  onTestFinished(() => spy.mockRestore());
  return pids;
}

const into = (path) => writeFailures({ module, export: "queue", options: { path } });

describe.skipIf(!python)("on a portable runner", () => {
  test("a worker in its own process keeps windows, and failures survive a shuffle", async () => {
    const workers = useWorkerProcesses();
    const { tap, path, stored } = scratch();
    let outputs;
    const result = await run((root) => {
      const results = windowed(root, ["12", "#27", "#27"]).apply(spillway({ module, export: "everything" }));
      outputs = tap(results.outputs);
      results.failures.apply(reshuffle()).apply(into(path));
    });
    expect(workers).toHaveLength(1);
    expect(outputs().sort((a, b) => a.start - b.start)).toMatchObject([
      { value: 25, time: 12_000, start: 5000 },
      { value: 25, time: 12_000, start: 10_000 },
    ]);
    const failure = {
      originElementBytes: expect.any(Uint8Array),
      context: { timestamp: "1970-01-01T00:00:27.000Z" },
    };
    expect(await stored()).toMatchObject([failure, failure]);
    expect(await result.counters()).toMatchObject({ "spillway/Parse/failures": 2 });
  });

  test("a large fan-out into a shuffle loses and doubles nothing", async () => {
    const { tap, path, stored } = scratch();
    let outputs;
    await run((root) => {
      const numbers = root.apply(beam.create(Array.from({ length: 12 }, (_, n) => n)));
      const results = numbers.apply(spillway({ module, export: "fanOut" }));
      outputs = tap(results.outputs.apply(reshuffle()));
      results.failures.apply(into(path));
    });
    const values = outputs().map(({ value }) => value);
    expect([values.length, new Set(values).size]).toEqual([21_600, 21_600]);
    const failed = (await stored()).map(({ inputElement }) => inputElement);
    expect([failed.length, new Set(failed).size]).toEqual([2400, 2400]);
  });

  test("bundles that run twice store their failures once", async () => {
    const { tap, path, stored } = scratch();
    let failures;
    await run((root) => {
      const results = root.apply(beam.create(["#1", "#1", "2"])).apply(spillway({ module }));
      failures = tap(results.failures);
      results.failures.apply(into(path));
    }, 1);
    expect(failures()).toHaveLength(4);
    expect(await stored()).toHaveLength(2);
  });
});
