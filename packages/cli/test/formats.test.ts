import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { statusLine } from "../src/terminal/progress.ts";
import { expectRefusal, test } from "./queues.ts";
import { jsonLines, type Workspace } from "./workspace.ts";

const SAME = `import { CollectionComposer } from "@spillway/core";
export default CollectionComposer.create().map("Keep", (record) => record);`;
const ROW = { id: "1", city: "Orléans" };

function run(user: Workspace, flags: string, input?: string) {
  user.write("pipeline.js", SAME);
  return user.spillway(
    `run pipeline.js --dead-letters dead.jsonl ${flags}`.trim().split(" "),
    input ? { input } : {},
  );
}

test.for([
  ["--format csv", "id,city\r\n1,Orléans\r\n"],
  ["--format csv", gzipSync("id;city\n1;Orléans\n")],
  ["--format csv --delimiter tab --columns id,city", "1\tOrléans\n"],
  ["--format csv --header-line 2", "Cities,2026\nid,city\n1,Orléans\n"],
  ["--format csv --encoding windows-1252", Buffer.from("id,city\n1,Orléans\n", "latin1")],
  ["--format jsonl", `${JSON.stringify(ROW)}\n`],
  ["--format json --at data.rows", `${JSON.stringify({ data: { rows: [ROW] } })}\n`],
] as const)("%s reads a file, and standard input", async ([flags, content], { user }) => {
  user.write("cities", content);
  const fromFile = await run(user, `--input cities ${flags}`);
  expect([jsonLines(fromFile.stdout), fromFile.stderr]).toEqual([
    [ROW],
    "1 record: 1 output, 0 filtered, 0 failures.\n",
  ]);
  const piped = await user.shell(
    `run pipeline.js --dead-letters dead.jsonl ${flags}`.split(" "),
    "< <(cat cities)",
  );
  expect(piped).toEqual(fromFile);
});

test.for(["in", "in/*.csv", "in/a.csv in/b.csv", "in/a.csv --input in/b.csv"])(
  "--input %s reads several files, each once",
  async (input, { user }) => {
    user.write("in/b.csv", "id\n2\n");
    user.write("in/a.csv", "id\n1\n");
    for (let time = 0; time < 2; time++) await run(user, `--input ${input} --format csv --output out.jsonl`);
    expect(jsonLines(user.read("out.jsonl"))).toEqual([{ id: "1" }, { id: "2" }]);
  },
);

test.for([
  ["--delimiter ;", "--delimiter needs --format csv"],
  ["--format csv --at rows", "--at needs --format json"],
  ["--format csv --delimiter ab", "--delimiter must be"],
  ["--encoding klingon", "--encoding must be"],
  ["--format xml", "Give lines or csv"],
  ["--input - pipeline.js.txt", /only --input|no such file/],
] as const)("%s is wrong usage", async ([flags, reason], { user }) => {
  user.write("pipeline.js.txt", "");
  expectRefusal(await run(user, flags, "a\n"), 2, reason);
});

test.for([
  ["in/a.csv", "id\n1\n", "--format csv"],
  ["in/a.json", '[\n  {"id":1}\n]\n', "--format json"],
  ["in/a.json", '[{"id":1}]\n', "--format json"],
  ["in/a.log", "[2026-03-01] started\n", undefined],
  ["in/a.jsonl", "[1,2]\n", undefined],
] as const)("%s holding %j, read as lines, gets the hint %s", async ([name, content, hint], { user }) => {
  user.write(name, content);
  for (const input of [name, "in"])
    expect(/add (--format \w+)/.exec((await run(user, `--input ${input}`)).stderr)?.[1]).toBe(hint);
  expect((await run(user, `--input ${name} --format lines`)).stderr).not.toContain("--format");
});

test("CSV goes to a file or to standard output, with one header and no formula", async ({ user }) => {
  const input = '{"id":1,"note":"=1+1"}\n';
  const { stdout } = await run(user, "--format jsonl --output-format csv", input);
  expect(stdout).toMatch(/^\uFEFF?id,note\r?\n1,"?'=1\+1"?\r?\n$/);
  for (let time = 0; time < 2; time++) await run(user, "--format jsonl --output out.csv", input);
  expect(user.read("out.csv")).toBe(stdout + stdout.slice(stdout.indexOf("\n") + 1));
});

test("progress has a bar, the share done, the rate and the time left", () => {
  const status = { text: "30,000 lines", count: 30_000 };
  expect(statusLine("Running", { ...status, share: { done: 1, total: 4 } }, 10)).toBe(
    "Running: [####------------] 25%, 3,000/s, 30 s left; 30,000 lines",
  );
  expect(statusLine("Running", status, 600)).toBe("Running: 30,000 lines (50/s, 10 min)");
});
