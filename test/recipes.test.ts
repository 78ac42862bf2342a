// Runs the programs of docs/recipes.md with probes added, to check more than they print.
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { hasPostgres } from "../test-support/postgres.ts";
import { ROOT, readPage } from "./support/pages.ts";
import { runExample, scratchFolder } from "./support/run.ts";

const [csvRecipe, consumerRecipe] = readPage("docs/recipes.md").examples.map(({ code }) => code);

function insertBefore(code, anchor, probe) {
  expect(code.split(anchor)).toHaveLength(2);
  return code.replace(anchor, () => `${probe}\n${anchor}`);
}

/** Runs a program, and gives the JSON on its last line of output. */
async function reportOf(program, signal) {
  const project = scratchFolder();
  onTestFinished(() => rmSync(project, { recursive: true }));
  symlinkSync(join(ROOT, "test/node_modules"), join(project, "node_modules"), "junction");
  const file = join(project, "recipe.mjs");
  writeFileSync(file, (await transform(program, { loader: "ts" })).code);
  return JSON.parse((await runExample(file, signal)).split("\n").at(-1));
}

test.skipIf(!hasPostgres && !process.env.CI)(
  "every row of the CSV ends in the table or the dead letters, once",
  async ({ signal }) => {
    const watchRequests = `
    const requests = [];
    const realFetch = fetch;
    globalThis.fetch = async (url, init) => {
      const request = { ids: JSON.parse(init.body), sentAt: performance.now() };
      requests.push(request);
      const response = await realFetch(url, init);
      Object.assign(request, { status: response.status, answeredAt: performance.now() });
      return response;
    };`;
    const report = `
    const dead = [];
    for await (const failure of deadLetters.read()) dead.push(failure);
    const stored = (await pool.query("SELECT * FROM orders ORDER BY id")).rows;
    console.log(JSON.stringify({ stored, dead, requests }));`;
    const program = insertBefore(watchRequests + csvRecipe, "await job.close();", report);
    const { stored, dead, requests } = await reportOf(program, signal);

    const deadRows = dead.map(({ context, pipelineStep }) => [context.line - 2, pipelineStep]);
    expect(deadRows.sort(([a], [b]) => a - b)).toEqual([
      [7, "(source)"],
      [20, "Check"],
      [50, "(output)"],
      [51, "(output)"],
      [123, "Price"],
      [300, "(output)"],
    ]);
    const others = [...Array(350).keys()].filter((id) => !deadRows.some(([deadId]) => deadId === id));
    expect(stored).toEqual(others.map((id) => ({ id, quantity: 2, price: 100 + id })));
    expect(dead.find(({ context }) => context.line === 9).inputElement.trim()).toBe("7,2,gift");

    const answered = requests.filter(({ status }) => status === 200);
    const limited = requests.filter(({ status }) => status !== 200);
    expect(answered.flatMap(({ ids }) => ids)).toHaveLength(348);
    expect(Math.max(...answered.map(({ ids }) => ids.length))).toBe(100);
    expect(new Set(limited.map(({ status }) => status))).toEqual(new Set([429]));
    for (const { ids, answeredAt } of limited) {
      // A lower bound only, which a busy machine cannot break. The default wait is at most 100 ms.
      expect(answered.find((retry) => retry.ids[0] === ids[0]).sentAt - answeredAt).toBeGreaterThan(500);
    }
  },
);

test("the consumer commits an offset only once its batch is stored", async ({ signal }) => {
  const outages = `
    const stored = [];
    const report = [];
    for (const down of ["failures", "outputs", "nothing"]) {
      const sink = (name, label) => ({
        async write(batch) {
          if (name === down) throw new Error("down");
          stored.push(...batch.map(label));
        },
      });
      const sinks = { outputs: sink("outputs", ({ id }) => id), failures: sink("failures", (f) => f.context) };
      if (report.length === 0) consumer.committed = 0;
      const ending = await consume(sinks).then(() => "resolved", () => "rejected");
      report.push([ending, consumer.committed, stored.splice(0)]);
    }
    console.log(JSON.stringify(report));`;
  expect(await reportOf(consumerRecipe + outages, signal)).toEqual([
    ["rejected", 2, [1, 2, 4]],
    ["rejected", 2, [{ offset: 2 }]],
    ["resolved", 5, [4, { offset: 2 }, 5]],
  ]);
});
