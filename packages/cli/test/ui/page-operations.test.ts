import { existsSync, renameSync } from "node:fs";
import { expect, vi } from "vitest";
import { fileQueue, test } from "../queues.ts";
import type { Workspace } from "../workspace.ts";
import { click, inChromium, listed, PATIENTLY, stored, textOf } from "./browser.ts";
import { FIVE, numbered, pipeline, WITH_PIPELINE } from "./samples.ts";

/** A step that leaves a file with its process's id, and then goes on as given. */
const announcing = (rest: string) =>
  `import { existsSync, renameSync, writeFileSync } from "node:fs";
  ${pipeline(`async () => { writeFileSync("pid", String(process.pid)); renameSync("pid", "reached"); ${rest} }`)}`;

async function stepProcess(user: Workspace) {
  await vi.waitUntil(() => existsSync(user.path("reached")), PATIENTLY);
  return Number(user.read("reached"));
}

const hasEnded = (pid: number) => expect.poll(() => existsSync(`/proc/${pid}/cwd`), PATIENTLY).toBe(false);

inChromium("operations on the page", (open) => {
  async function withPipeline(user: Workspace, source: string, failures = numbered(1)) {
    const queue = await fileQueue(user, failures);
    user.write("pipeline.ts", source);
    return { queue, ...(await open(user, [...queue.args, ...WITH_PIPELINE])) };
  }

  test("a wrong fix leads to the new causes, and is no good news", async ({ user }) => {
    const wrong = pipeline(
      '(text) => { throw text < 2 ? new TypeError("No rate") : new Error("No stock"); }',
    );
    const { page, dialog, result, command } = await withPipeline(user, wrong, numbered(3));
    await page.getByLabel("Causes").getByText("No price").click();
    await click(page, "Replay 3");
    await textOf(dialog).toContain("These steps run again Price ×3");
    await click(dialog, "Replay");
    await textOf(result).toBe(
      "Replay finished 3 failed again 2 Price TypeError: No rate 1 Price Error: No stock",
    );
    await textOf(page.getByRole("main")).toContain("Nothing here has this cause");
    expect(await page.locator(".empty-check").count()).toBe(0);
    await command.printed("Replay finished: 3 failed again.\n  2 at Price: TypeError: No rate\n");

    await result.getByRole("link", { name: "No rate" }).click();
    await textOf(page.getByRole("heading", { level: 1 })).toBe("TypeError in Price");
    await textOf(page.locator(".range")).toBe("1–2 of 2");
  });

  test("a result outlasts its tab, until it is dismissed", async ({ user }) => {
    const crashing = announcing(
      'while (!existsSync("gate")) await new Promise((go) => setTimeout(go, 5)); process.exit(9);',
    );
    const { page, dialog, command, another } = await withPipeline(user, crashing);
    await click(page, "Replay 1");
    await click(dialog, "Replay");
    await stepProcess(user);
    await page.close();
    user.write("gate", "");
    await command.printed(/Replay failed: 1 not reached.\n.*exit code 9/);

    const later = await another();
    await textOf(later.result).toMatch(/^Replay failed 1 not reached .*exit code 9/);
    await click(later.result, "Dismiss");
    await textOf(later.result).toBe("");
    await later.page.reload();
    await listed(later.page).toEqual([0]);
    await textOf(later.result).toBe("");
  });

  test("a replay whose command is killed is cut off, and leaves no process behind", async ({ user }) => {
    const { page, dialog, result, command, queue } = await withPipeline(user, announcing("for (;;);"));
    await click(page, "Replay 1");
    await click(dialog, "Replay");
    await textOf(result).toContain("Replay in progress");
    const pid = await stepProcess(user);
    command.child.kill("SIGKILL");
    await textOf(result).toMatch(/^Replay cut off .* still in the queue/);
    await hasEnded(pid);
    expect(await stored(queue)).toEqual([0]);
    await click(result, "Dismiss");
    await textOf(result).toBe("");
  });

  test("a hung step can be ended, in a try and in a replay", async ({ user }) => {
    const { page, dialog, result, queue } = await withPipeline(user, announcing("for (;;);"));
    await click(page, "Try");
    const trying = await stepProcess(user);
    await click(dialog, "Close");
    await hasEnded(trying);

    renameSync(user.path("reached"), user.path("tried"));
    await click(page, "Replay 1");
    await click(dialog, "Replay");
    await stepProcess(user);
    await click(result, "Stop");
    await textOf(result).toMatch(/^Replay stopping Stop now 1 to go It waits for the work under way/);
    await click(result, "Stop now");
    await textOf(result).toBe("Replay stopped 1 not reached");

    user.write("pipeline.ts", pipeline("Number"));
    await click(page, "Replay 1");
    await click(dialog, "Replay");
    await textOf(result).toBe("Replay finished 1 fixed");
    expect([user.read("out.jsonl"), await stored(queue)]).toEqual(["0\n", []]);
  });

  test("a module that no longer loads is shown with its file, line and stack", async ({ user }) => {
    const { page, dialog } = await withPipeline(user, pipeline("Number"));
    user.write("pipeline.ts", "\n\nconst = 1;");
    await click(page, "Replay 1");
    await textOf(dialog).toMatch(/^Cannot replay .*pipeline\.ts:3/);
    await click(dialog, "Cancel");

    user.write("pipeline.ts", '\nfunction connect() {\n  throw new Error("No rates");\n}\nconnect();');
    await click(page, "Try");
    await textOf(dialog).toMatch(/^Cannot try .*No rates.*pipeline\.ts:3/);
    await dialog.getByText("Stack trace").click();
    await textOf(dialog).toMatch(/at connect \(\S*pipeline\.ts:3/);
  });

  test.for([["dead.jsonl"], ["job.js"]])(
    "a purge of %s says that the file has been moved",
    async (args, { user }) => {
      await fileQueue(user, FIVE);
      user.write(
        "job.js",
        `import { CollectionComposer, defineJob } from "@spillway/core";
      import { fileDeadLetters } from "@spillway/file";
      export default defineJob({ name: "orders", pipeline: CollectionComposer.create(), deadLetters: fileDeadLetters("dead.jsonl") });`,
      );
      const { page, dialog } = await open(user, args);
      await click(page, "Purge 5");
      await textOf(dialog).toContain("Purge 5 failures?");
      renameSync(user.path("dead.jsonl"), user.path("moved.jsonl"));
      await click(dialog, "Purge");
      await textOf(dialog.getByRole("alert")).toContain("dead.jsonl");
      await textOf(page.locator(".app > .notice")).toMatch(/^The queue cannot be read.*dead\.jsonl/);
      expect(existsSync(user.path("dead.jsonl"))).toBe(false);
    },
  );
});
