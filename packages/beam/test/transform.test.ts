import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Failure } from "@spillway/core";
import * as beam from "apache-beam";
import { directRunner } from "apache-beam/runners/direct_runner";
import { reshuffle } from "apache-beam/transforms/utils";
import { expect, onTestFinished, test } from "vitest";
import { startFakeSentry } from "../../sentry/test/fake-sentry.ts";
import { pack, unpack } from "../src/transform/parcels.ts";
import { spillway, writeFailures } from "../src/transform.ts";
import { module, scratch, windowed } from "./beam.ts";
import { events, written } from "./modules/pipelines.mjs";

const run = (pipeline) => directRunner().run(pipeline);
const into = (path, name = "queue") => writeFailures({ module, export: name, options: { path } });
const failuresOf = (root, lines, options = {}) =>
  root.apply(beam.create(lines, false)).apply(spillway({ module, ...options })).failures;

test("runs async steps, retries, batches and a lifecycle, and counts by step", async () => {
  const { tap } = scratch();
  let outputs, failures;
  const result = await run((root) => {
    const lines = root.apply(beam.create(["1", "{", "-1", "13", "2", "3", "4"], false));
    const results = lines.apply(spillway({ module, export: "everything" }));
    [outputs, failures] = [tap(results.outputs), tap(results.failures)];
  });
  expect(outputs().map(({ value }) => value)).toEqual([3, 5, 7, 9]);
  expect(failures().map(({ value }) => Failure.fromJSON(JSON.parse(value)))).toMatchObject([
    { pipelineStep: "Parse", inputElement: "{", context: { window: "global" } },
    { pipelineStep: "Double", exceptionMessage: "Unlucky", originElement: "13" },
  ]);
  expect(events.join(" ")).toMatch(/^setup (flush )+teardown$/);
  expect(await result.counters()).toMatchObject({
    "spillway/Parse/inputs": 7,
    "spillway/Parse/failures": 1,
    "spillway/Positive/filtered": 1,
    "spillway/Flaky/retries": 5,
    "spillway/Add/outputs": 4,
  });
});

test("results keep their windows, time and pane, and a failure in two windows is stored once", async () => {
  const { tap, path, stored } = scratch();
  let inputs, outputs, failures;
  await run((root) => {
    const lines = windowed(root, ["12", "#27"]);
    const results = lines.apply(spillway({ module, context: { region: "eu" } }));
    [inputs, outputs, failures] = [tap(lines), tap(results.outputs), tap(results.failures)];
    results.failures.apply(reshuffle()).apply(into(path));
  });
  const places = (seen) => seen.map(({ start, time, pane }) => ({ start, time, pane }));
  expect(places(outputs())).toMatchObject([{ time: 12_000 }, { time: 12_000 }]);
  expect(places(outputs())).toEqual(places(inputs().filter(({ value }) => value === "12")));
  expect(places(failures())).toEqual(places(inputs().filter(({ value }) => value === "#27")));
  const [failure, ...others] = await stored();
  expect(others).toEqual([]);
  expect(failure.context).toMatchObject({ timestamp: "1970-01-01T00:00:27.000Z", region: "eu" });
  expect(failure.context.window.split(", ").sort()).toEqual([
    "1970-01-01T00:00:20.000Z/1970-01-01T00:00:30.000Z",
    "1970-01-01T00:00:25.000Z/1970-01-01T00:00:35.000Z",
  ]);
});

test("work that is done again stores its failures once, while equal elements and other runs stay apart", async () => {
  const { path, stored } = scratch();
  const attempt = (day) =>
    run((root) =>
      failuresOf(root, ["#1", "#1", "2", "#3"], { context: { day } }).apply(into(path, "breaksOnce")),
    );
  await expect(attempt("Monday")).rejects.toThrow("The worker is lost");
  expect(await stored()).not.toEqual([]);
  await attempt("Monday");
  expect((await stored()).map(({ inputElement }) => inputElement).sort()).toEqual(["#1", "#1", "#3"]);
  await attempt("Tuesday");
  expect(await stored()).toHaveLength(6);
});

test("two bundles that are equal throughout each keep their failure", async () => {
  const { tap } = scratch();
  const texts = [];
  for (const _ of [1, 2]) {
    let failures;
    await run((root) => void (failures = tap(failuresOf(root, ["#1"]))));
    texts.push(failures()[0].value);
  }
  const { id } = JSON.parse(texts[0]);
  const parcels = [...texts, texts[1]].flatMap((text) => [...pack([text])]);
  expect(new Set(parcels.map(({ key }) => key)).size).toBe(1);
  const failures = [...unpack(parcels.map(({ value }) => value))].flat();
  expect(failures.map((failure) => failure.id)).toEqual([id, `${id}-2`]);
  expect(failures[0].originId).not.toBe(failures[1].originId);
});

test("the command replays what a Beam pipeline stored", async () => {
  const { folder, path, stored } = scratch();
  await run((root) => failuresOf(root, ["#1", "2", "#1"]).apply(into(path)));
  const output = join(folder, "fixed.jsonl");
  const file = (name) => fileURLToPath(new URL(name, import.meta.url));
  const flags = ["--pipeline", file("modules/fixed.mjs"), "--output", output];
  await promisify(execFile)(process.execPath, [file("../../cli/bin/spillway.js"), "replay", path, ...flags]);
  expect(readFileSync(output, "utf8")).toBe("1\n1\n");
  expect(await stored()).toEqual([]);
});

test("Sentry has the window, time, pane and options as tags when the run ends, and a plain sink gets no bytes", async () => {
  const fake = await startFakeSentry();
  onTestFinished(() => fake.close());
  await run((root) => {
    const { failures } = windowed(root, ["#27"]).apply(spillway({ module, context: { jobName: "nightly" } }));
    failures.apply(writeFailures({ module, export: "sentry", options: fake.options }));
    failures.apply(writeFailures({ module, export: "plainSink" }));
  });
  const tags = {
    step: "Parse",
    jobName: "nightly",
    timestamp: "1970-01-01T00:00:27.000Z",
    window: expect.stringContaining("00:00:20.000Z/"),
    pane: expect.stringMatching(/^[A-Z_]+ \d$/),
  };
  expect(fake.events).toMatchObject([{ tags }]);
  expect(written).toMatchObject([{ inputElement: "#27", inputElementBytes: null, originElementBytes: null }]);
});

test.each([
  [{ export: "limited" }, /limit/i],
  [{ export: "nothing" }, 'has no export "nothing". It has: '],
  [{ export: "queue" }, "must be a composer"],
  [{ module: "./missing.js" }, "cannot load ./missing.js"],
  [{ module: undefined }, "takes the names of a module"],
  [{ context: { region: {} } }, "context must hold strings"],
  [{ exports: "a" }, "not an option"],
])("%j fails the pipeline, and says why", async (options, message) => {
  await expect(run((root) => failuresOf(root, ["{", "{"], options))).rejects.toThrow(message);
});

test("writeFailures refuses what is no sink, and what is no failure", async () => {
  await expect(run((root) => failuresOf(root, ["{"]).apply(writeFailures({ module })))).rejects.toThrow(
    "must be a sink",
  );
  const wrong = run((root) => root.apply(beam.create(["private"])).apply(into("unused")));
  await expect(wrong).rejects.toThrow(/got something else. It is not JSON text.$/);
});
