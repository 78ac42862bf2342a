import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { readFeed } from "../src/feed.ts";
import { ROOT, runDemo, scratchFolder } from "./run-demo.ts";

const records = (...path: string[]) =>
  readFileSync(join(...path), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const event = (id: string, changes = {}) => ({
  id,
  properties: { time: 1e12, mag: 2.5, place: "4 km W of Pāhala, Hawaii", gap: 90, rms: 0.2, ...changes },
});

async function runOn(content: string | Buffer) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "feed.json"), content);
  return { folder, ...(await runDemo("demo.js", folder, ["feed.json"])) };
}

test("every event ends in the output exactly once, also on a second run", async () => {
  const folder = scratchFolder();
  const first = await runDemo("demo.js", folder);
  expect(first).toMatchObject({ code: 0, stderr: "" });
  expect(first.stdout).toContain("Killed with SIGKILL");
  expect(first.stdout).toMatch(/ 303 at Check: .*gap.*\n +12 at Locate: .*\n +5 at Check: .*rms/);
  expect(first.stdout).toContain(
    "1,707 of 1,707 events are in the output exactly once.\n   The queue is empty.",
  );
  expect(await runDemo("demo.js", folder)).toMatchObject({ code: 0, stderr: "" });

  const ids = (events) => events.map(({ id }) => id).sort();
  expect(ids(records(folder, "out/quakes/quakes.jsonl"))).toEqual(ids(await readFeed()));
  expect(records(folder, "out/quakes/dead.jsonl")).toEqual([]);
  expect(records(folder, "out/quakes/before-replay/dead.jsonl")).toHaveLength(320);
});

test("the commands that it prints work as printed", async () => {
  const out = scratchFolder();
  const { stdout } = await runDemo("demo.js", ROOT, ["--out", out]);
  const [summary, list, ui, replay, ...others] = stdout.match(/npx .*/g)!;
  expect(others).toEqual([]);
  // Offline, npx can only take the command from this checkout.
  const env = { ...process.env, npm_config_offline: "true", npm_config_cache: scratchFolder() };
  const shell = (command: string) => promisify(exec)(command, { cwd: ROOT, env });

  expect((await shell(summary)).stdout).toMatch(/303 +303 +Check/);
  expect((await shell(list)).stdout.match(/No distance/g)).toHaveLength(12);

  const server = spawn(ui, { cwd: ROOT, env, shell: true, detached: true });
  onTestFinished(async () => {
    process.kill(-server.pid!, "SIGINT");
    await once(server, "close");
  });
  const [printed] = await once(server.stdout, "data");
  const [link] = /http:\/\/127\.0\.0\.1:\S+/.exec(printed)!;
  expect(await (await fetch(link)).text()).toContain("Spillway");

  expect((await shell(replay)).stderr).toContain("320 fixed, 0 failed again");
  expect(records(out, "quakes/before-replay/quakes.jsonl")).toHaveLength(320);
});

test("a user's feed is graded, and what the fix does not cover stays in the queue", async () => {
  const features = [
    event("whole"),
    event("wide", { gap: 181 }),
    event("sea", { place: "Banda Sea\u001b[2J", rms: 1.1 }),
    event("bare", { place: null, mag: null, gap: undefined }),
    event("in seconds", { time: 1e9 }),
    null,
  ];
  const { folder, code, stdout } = await runOn(
    `\uFEFF${JSON.stringify({ features }, null, 2)}`.replaceAll("\n", "\r\n"),
  );
  expect(code).toBe(0);
  expect(stdout).toContain("4 of 6 events are in the output exactly once.\n   Still in the queue:");
  expect(stdout).not.toContain("\u001b");
  const town = { time: "2001-09-09T01:46:40.000Z", magnitude: 2.5, near: "Pāhala, Hawaii", distanceKm: 4 };
  expect(records(folder, "out/quakes/quakes.jsonl")).toEqual([
    { ...town, id: "whole", quality: "good" },
    { ...town, id: "wide", quality: "poor" },
    { ...town, id: "sea", near: "Banda Sea\u001b[2J", distanceKm: null, quality: "poor" },
    { ...town, id: "bare", magnitude: null, near: null, distanceKm: null, quality: "unknown" },
  ]);
  expect(records(folder, "out/quakes/dead.jsonl")).toHaveLength(2);
});

test("a feed with no failures needs no replay", async () => {
  const { stdout } = await runOn(JSON.stringify({ features: [event("a")] }));
  expect(stdout).toMatch(/1 of 1 events .*\n +The queue is empty/);
});

test.for([
  ["empty", "", "it is empty"],
  ["CSV", "time,mag\n0,2.5\n", "does not start as a JSON"],
  ["other JSON", "[]", "itself an array"],
] as const)("a file that is %s gets one line, and nothing is written", async ([, content, cause]) => {
  const { folder, code, stdout, stderr } = await runOn(content);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(/^Cannot read feed\.json: .*\n$/);
  expect(stderr).toContain(cause);
  expect(existsSync(join(folder, "out"))).toBe(false);
});

test("a missing file gets one line", async () => {
  const { code, stderr } = await runDemo("demo.js", scratchFolder(), ["nowhere.json"]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^Cannot read nowhere\.json: .*no such file.*\n$/);
});
