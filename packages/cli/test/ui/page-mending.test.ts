import { createRequire } from "node:module";
import { expect, onTestFinished } from "vitest";
import { describeWithPostgres } from "../../../../test-support/postgres.ts";
import { failure, fileQueue, test, withBytes } from "../queues.ts";
import type { Workspace } from "../workspace.ts";
import { click, inEachBrowser, PATIENTLY, press, textOf } from "./browser.ts";

const ORDERS = "id,city,total\n1,Lyon,10\n2,Kyoto,1,200\n3,Olso,30\n4,Lima,40\n";
const loadingJob = (url: string) => `
  import { CollectionComposer, defineJob } from "@spillway/core";
  import { readRecords } from "@spillway/file";
  import { postgresDeadLetters, postgresSink } from "@spillway/postgres";
  import pg from "pg";

  const COUNTRIES = { Lyon: "FR", Kyoto: "JP", Oslo: "NO", Lima: "PE" };
  const pool = new pg.Pool({ connectionString: ${JSON.stringify(url)} });
  export default defineJob({
    name: "orders",
    source: readRecords("orders.csv"),
    pipeline: CollectionComposer.create().map("Locate", (order) => {
      if (!COUNTRIES[order.city]) throw new Error("Unknown city: " + order.city);
      return { ...order, country: COUNTRIES[order.city] };
    }),
    outputs: postgresSink({ pool, table: "orders" }),
    deadLetters: postgresDeadLetters({ pool }),
    close: () => pool.end(),
  });`;

const CHARGING_JOB = `
  import { CollectionComposer, defineJob } from "@spillway/core";
  import { fileDeadLetters, jsonLinesSink, readRecords } from "@spillway/file";
  export default defineJob({
    name: "charges",
    source: readRecords("charges.jsonl"),
    pipeline: CollectionComposer.create().map("Charge", (charge) => {
      if (charge.currency !== "EUR") throw new Error("No rate for " + charge.currency);
      return charge;
    }),
    outputs: jsonLinesSink("out.jsonl"),
    deadLetters: fileDeadLetters("dead.jsonl"),
  });`;

async function connect(user: Workspace, connectionString: string) {
  const { Client } = createRequire(user.path("job.js"))("pg");
  const client = new Client({ connectionString });
  await client.connect();
  onTestFinished(() => client.end());
  return async (sql: string) => (await client.query({ text: sql, rowMode: "array" })).rows;
}

inEachBrowser("mending on the page", (open) => {
  describeWithPostgres("into Postgres", (newUrl) => {
    test("a ragged row and a typo each reach the table exactly once", async ({ user }) => {
      const url = await newUrl();
      const sql = await connect(user, url);
      await sql("create table orders (id int, city text, total int, country text)");
      user.write("orders.csv", ORDERS);
      user.write("job.js", loadingJob(url));
      await user.spillway(["run", "job.js"]);
      const { page, detail, dialog, result } = await open(user, ["job.js"]);
      const editor = detail.getByLabel("Element to replay");

      await page.locator(".rows a", { hasText: "Kyoto" }).click();
      await textOf(detail).toContain("Mend it with Edit first.");
      await click(detail, "Edit");
      expect(await editor.inputValue()).toBe("2,Kyoto,1,200");
      await editor.fill("2,Kyoto");
      await click(detail, "Save");
      await textOf(detail.getByRole("alert")).toContain("2 where the header has 3");
      await editor.fill("2,Kyoto,1200");
      await click(detail, "Save");
      await textOf(detail.locator(".change ins")).toBe("1200");

      await page.locator(".rows a", { hasText: "Unknown city" }).click();
      await click(detail, "Try");
      await textOf(dialog).toMatch(/1 would fail again .* Locate Error Unknown city: Olso/);
      await click(dialog, "Close");
      await click(detail, "Edit");
      await editor.fill((await editor.inputValue()).replace("Olso", "Oslo"));
      await click(detail, "Save");
      await textOf(detail.locator(".change :is(del, ins)")).toBe("Olso Oslo");

      await click(page.getByLabel("Failures", { exact: true }), "Try");
      await textOf(dialog).toMatch(/^Tried 2 failures 2 would be fixed .*"country": "JP".*"country": "NO"/);
      expect(await sql("select id from orders order by id")).toEqual([[1], [4]]);
      await click(dialog, "Replay…");
      await textOf(dialog).toContain("These steps run again Locate ×2");
      await click(dialog, "Replay");
      await textOf(result).toBe("Replay finished 2 fixed");
      await textOf(page.getByRole("main")).toContain("The queue is empty.");

      expect((await user.spillway(["run", "job.js"])).code).toBe(0);
      expect(await sql("select * from orders order by id")).toEqual([
        [1, "Lyon", 10, "FR"],
        [2, "Kyoto", 1200, "JP"],
        [3, "Oslo", 30, "NO"],
        [4, "Lima", 40, "PE"],
      ]);
    });
  });

  test("a masked value stays out of the browser and in the output, and of two editors one is told", async ({
    user,
  }) => {
    user.write("charges.jsonl", '{"currency":"EUE","apiKey":"swordfish-in-clear"}\n');
    user.write("job.js", CHARGING_JOB);
    await user.spillway(["run", "job.js"]);
    const ann = await open(user, ["job.js"]);
    const bob = await ann.another();
    const drafts = [];
    for (const { page, detail } of [ann, bob]) {
      await page.locator(".rows a").click();
      await click(detail, "Edit");
      drafts.push(await detail.getByRole("textbox").inputValue());
    }
    const draft = '{\n  "currency": "EUE",\n  "apiKey": "[REDACTED]"\n}';
    expect(drafts).toEqual([draft, draft]);

    await ann.detail.getByRole("textbox").fill(draft.replace('"EUE"', "EUR"));
    await click(ann.detail, "Save");
    await textOf(ann.detail.getByRole("alert")).toContain("not valid JSON");
    await ann.detail.getByRole("textbox").fill(draft.replace('"EUE"', '"EUR",'));
    await click(ann.detail, "Save");
    await textOf(ann.detail.getByRole("alert")).toContain("line 2, column 21");
    // The comma at fault is selected.
    await expect.poll(() => ann.page.evaluate("document.activeElement.selectionStart"), PATIENTLY).toBe(22);
    await ann.detail.getByRole("textbox").fill(draft.replace("EUE", "USD"));
    await click(ann.detail, "Save");
    await textOf(ann.detail.locator(".change ins")).toBe("USD");

    await bob.detail.getByRole("textbox").fill(draft.replace("EUE", "EUR"));
    await press(bob.page, "Control+Enter");
    await textOf(bob.detail.getByRole("alert")).toMatch(/^Someone else has edited this failure.*USD/);
    await click(bob.detail, "Replace theirs");
    await textOf(bob.detail.locator(".change ins")).toBe("EUR");
    await press(bob.page, "t");
    await textOf(bob.dialog).toMatch(/1 would be fixed/);
    expect(await bob.page.content()).not.toContain("swordfish");
    await click(bob.dialog, "Replay…");
    await click(bob.dialog, "Replay");
    await textOf(bob.result).toBe("Replay finished 1 fixed");
    expect(user.read("out.jsonl")).toBe('{"currency":"EUR","apiKey":"swordfish-in-clear"}\n');
  });

  test("an edit waits for the lock, and says for whom; then a search and a purge", async ({ user }) => {
    const queue = await fileQueue(user, [
      failure(1, { ...withBytes("ten"), inputElement: "ten" }),
      failure(2),
    ]);
    const { page, detail, dialog, result } = await open(user, queue.args);
    await page.locator(".rows a", { hasText: "ten" }).click();
    await click(detail, "Edit");
    await detail.getByRole("textbox").fill("<b>10</b>");
    const unlock = await queue.deadLetters.lock!();
    await click(detail, "Save");
    await textOf(detail).toContain(`Waiting for process ${process.pid}`);
    await unlock();
    await textOf(detail.locator(".change ins")).toBe("<b>10</b>");
    await textOf(page.locator(".rows code")).toBe('{"order":2} edited<b>10</b>');
    await textOf(page.locator(".list-bar")).toBe("Newest first 1–2 of 2");

    await press(page, "Escape");
    await page.getByRole("searchbox").fill('"order": 2');
    await click(page, "Purge 1");
    await click(dialog, "Purge");
    await textOf(result).toBe("Purge finished 1 purged");
    expect((await queue.stored()).map(({ inputElement }) => inputElement)).toEqual(["<b>10</b>"]);
  });
});
