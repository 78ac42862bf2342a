import { renameSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { describeWithRedis } from "../../../redis/test/redis-server.ts";
import { failure, fileQueue, test, useRedis } from "../queues.ts";
import { click, inChromium, listed, press, stored, textOf } from "./browser.ts";
import { FIVE, pipeline, unpriced, WITH_PIPELINE } from "./samples.ts";

inChromium("the page", (open) => {
  test("shows causes and a chart, and keeps filters in the URL", async ({ user }) => {
    const { page } = await open(user, (await fileQueue(user, FIVE)).args);
    await textOf(page.getByLabel("Causes")).toMatch(
      /^All causes 5 RangeError 3 No price .* TypeError 2 No address Ship cannot replay$/,
    );
    await page.getByRole("link", { name: "1 failure · Mar 1, 2026, 00:00:40 – 00:00:41" }).click();
    await listed(page).toEqual([40]);
    await page.goBack();

    await page.getByLabel("step", { exact: true }).selectOption("Price");
    await listed(page).toEqual([3, 2, 1]);
    await page.getByRole("searchbox").fill('order":2');
    await listed(page).toEqual([2]);
    await page.locator(".rows a").click();
    await page.reload();
    await textOf(page.getByLabel("Element", { exact: true })).toContain('{ "order": 2 }');
    await textOf(page.getByLabel("Stack trace", { exact: true })).toContain("at price (pipeline.ts:3:9)");
    expect(await page.getByRole("searchbox").inputValue()).toBe('order":2');

    await page.getByLabel("time", { exact: true }).selectOption("Last hour");
    await textOf(page.getByRole("main")).toContain("No failures match");
    await page.getByRole("link", { name: "Show all failures" }).click();
    await listed(page).toEqual([41, 40, 3, 2, 1]);
    await page.getByTitle("Show failures with this value").click();
    await listed(page).toEqual([2]);
  });

  test("purges the cause that was confirmed, and not what arrived behind the dialog", async ({ user }) => {
    const queue = await fileQueue(user, FIVE);
    const { page, dialog, result } = await open(user, queue.args);
    await page.getByLabel("Causes").getByText("No price").click();
    await click(page, "Purge 3");
    await textOf(dialog).toContain("Purge 3 failures?");
    await queue.deadLetters.write([unpriced(4)]);
    await listed(page).toEqual([4, 3, 2, 1]);

    await click(dialog, "Purge");
    await textOf(result).toBe("Purge finished 3 purged");
    await listed(page).toEqual([4]);
    expect(await stored(queue)).toEqual([40, 41, 4]);
  });

  test("replays with the code as it is at each click", async ({ user }) => {
    const queue = await fileQueue(user, FIVE);
    user.write(
      "pipeline.ts",
      pipeline('(text) => { if (text === "2") throw new Error("Still"); return +text; }'),
    );
    const { page, dialog, result } = await open(user, [...queue.args, ...WITH_PIPELINE]);
    await click(page, "Replay 5");
    await textOf(dialog).toContain("2 failures cannot run");
    await click(dialog, "Replay");
    await textOf(result).toMatch(
      /^Replay finished 2 fixed 1 failed again 2 skipped 1 Price Error: Still 2 skipped.*withEncodedElements/,
    );

    user.write("pipeline.ts", pipeline("(text) => text * 10"));
    await page.locator(".rows a", { hasText: "Still" }).click();
    await click(page.getByLabel("Failure", { exact: true }), "Replay");
    await click(dialog, "Replay");
    await textOf(result).toBe("Replay finished 1 fixed");
    expect(user.read("out.jsonl")).toBe("1\n3\n20\n");
    expect(await stored(queue)).toEqual([40, 41]);
  });

  test("names who holds the lock, also after a reload, and gives up waiting", async ({ user }) => {
    const queue = await fileQueue(user, FIVE);
    const { page, dialog, result } = await open(user, queue.args);
    onTestFinished(await queue.deadLetters.lock!());
    await click(page, "Purge 5");
    await click(dialog, "Purge");
    await page.getByRole("progressbar").waitFor();
    await page.reload();
    await textOf(result).toMatch(
      new RegExp(`^Purge waiting Cancel 5 to go It waits for process ${process.pid}`),
    );
    await click(result, "Cancel");
    await textOf(result).toBe("Purge stopped 5 not reached");
    expect(await stored(queue)).toHaveLength(5);
  });

  test("works by keyboard alone", async ({ user }) => {
    const queue = await fileQueue(user, FIVE);
    const { page, dialog, result } = await open(user, queue.args);
    await listed(page).toHaveLength(5);
    await press(page, "/", "p", "r", "Enter");
    await listed(page).toEqual([3, 2, 1]);
    await press(page, "]", "j", "Enter", "j");
    await textOf(page.getByLabel("Element", { exact: true })).toContain('"order": 2');
    await press(page, "x", "Escape", "r");
    await textOf(dialog).toContain("--pipeline");

    // Enter cancels, and focus returns to the row.
    await press(page, "Escape", "p");
    await textOf(dialog).toContain("Purge 1 failure?");
    await press(page, "Enter", "ArrowDown", "x", "p");
    await textOf(dialog).toContain("Purge 2 failures?");
    await press(page, "Tab", "Enter");
    await textOf(result).toBe("Purge finished 2 purged");
    expect(await stored(queue)).toEqual([3, 40, 41]);
  });

  test("keeps a selection across pages, and drops it with the filters", async ({ user }) => {
    const queue = await fileQueue(
      user,
      Array.from({ length: 55 }, (_, n) => unpriced(n)),
    );
    const { page, dialog } = await open(user, queue.args);
    await page.getByLabel("Select this page").check();
    await click(page, "Older");
    await listed(page).toEqual([4, 3, 2, 1, 0]);
    await page.getByLabel(`Select failure ${unpriced(3).id}`).click();
    await page.getByLabel(`Select failure ${unpriced(1).id}`).click({ modifiers: ["Shift"] });
    await click(page, "Purge 53 selected");
    await click(dialog, "Purge");
    await listed(page).toEqual([4, 0]);

    await page.getByLabel("Select this page").check();
    await page.getByRole("searchbox").fill(":4");
    await textOf(page.locator(".actions")).toBe("Replay 1 Purge 1");
  });

  test("HTML stays text, and invisible characters are named", async ({ user }) => {
    const html = '<img src="x" onerror="document.title=1"><script>document.title=1</script>';
    const text = {
      pipeline: html,
      pipelineStep: html,
      exceptionType: html,
      exceptionMessage: html,
      stackTrace: html,
    };
    const hostile = failure(1, {
      ...text,
      id: html,
      inputElement: JSON.stringify({ [html]: html }),
      originElement: `\uFEFF${html}\u202E`,
      context: { [html]: html },
    });
    const { page, dialog } = await open(user, (await fileQueue(user, [hostile])).args);
    await page.locator(".rows a").click();
    await textOf(page.getByLabel("Origin", { exact: true })).toContain(`U+FEFF${html}U+202E`);
    await page.keyboard.press("p");
    await textOf(dialog).toContain(html);
    expect(await page.locator('img[src="x"], body script').count()).toBe(0);
    expect(await page.title()).toBe("1 failure · Spillway");
  });

  test("shows the longest elements a portion at a time", async ({ user }) => {
    const long = failure(1, {
      inputElement: "[".repeat(100_000) + "]".repeat(100_000),
      originElement: `${"\0".repeat(20_000)}end`,
    });
    const { page } = await open(user, (await fileQueue(user, [long])).args);
    await page.locator(".rows a").click();
    const origin = page.getByLabel("Origin", { exact: true });
    await click(origin, "Show more");
    await textOf(origin).toBe("Origin Copy U+0000×20000end");
    expect((await page.getByLabel("Element", { exact: true }).innerText()).length).toBeLessThan(20_000);
  });

  test("explains an empty queue, a missing one and a stopped server, in light and dark", async ({ user }) => {
    const queue = await fileQueue(user);
    user.write("dead.jsonl", "");
    const { page, command } = await open(user, queue.args);
    await textOf(page.getByRole("main")).toContain("The queue is empty.");
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    expect(await background()).toBe("rgb(255, 255, 255)");
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).toBe("rgb(21, 25, 32)");

    await queue.deadLetters.write([unpriced(1)]);
    await listed(page).toEqual([1]);
    renameSync(user.path("dead.jsonl"), user.path("moved.jsonl"));
    await textOf(page.getByRole("alert")).toContain("dead.jsonl");

    command.child.kill("SIGINT");
    expect((await command.ended).code).toBe(0);
    await textOf(page.getByRole("alert")).toContain("The server is not answering.");
    await listed(page).toEqual([1]);
  });

  describeWithRedis("on Redis", () => {
    const live = useRedis();

    test("follows the stream, and requeues a cause to its consumers", async ({ user }) => {
      const queue = await live.makeQueue(user, FIVE);
      const { page, dialog, result } = await open(user, queue.args);
      await page.getByLabel("Causes").getByText("No price").click();
      await listed(page).toEqual([3, 2, 1]);
      await queue.deadLetters.write([unpriced(4)]);
      await click(page, "Requeue 4");
      await click(dialog, "Requeue");
      await textOf(result).toBe("Requeue finished 4 requeued");
      await textOf(page.getByRole("main")).toContain("Nothing here has this cause");
      await textOf(page.getByRole("note")).toMatch(
        /^4 wait for a consumer. None of this group's consumers is running/,
      );
      expect(await stored(queue)).toEqual([40, 41]);
      expect(await live.redis.xlen(queue.key.replace(/dead$/, "replay"))).toBe(4);

      await queue.deadLetters.remove(FIVE.map(({ id }) => id));
      await textOf(page.getByRole("main")).toMatch(/^Waiting for a consumer/);
    });

    test("tells of a frozen server, and goes on once it thaws", async ({ user }) => {
      const queue = await live.makeQueue(user, FIVE);
      const { page } = await open(user, queue.args);
      await listed(page).toHaveLength(5);
      const pid = Number(/process_id:(\d+)/.exec(await live.redis.info("server"))![1]);
      process.kill(pid, "SIGSTOP");
      try {
        await textOf(page.getByRole("alert")).toMatch(/Check that (its server|Redis) is running/);
        await textOf(page.getByRole("banner")).toContain("Not updating");
        await listed(page).toHaveLength(5);
      } finally {
        process.kill(pid, "SIGCONT");
      }
      await queue.deadLetters.write([unpriced(4)]);
      await listed(page).toHaveLength(6);
      await textOf(page.getByRole("banner")).toContain("Live");
    });

    test("says why a requeue to a stopped server failed", async ({ user }) => {
      const { page, dialog, result } = await open(user, (await live.makeQueue(user, FIVE)).args);
      await click(page, "Requeue 5");
      await textOf(dialog).toContain("Every step runs again, from Price");
      live.redis.on("error", () => {});
      await live.server.kill();
      onTestFinished(() => live.server.start());
      await click(dialog, "Requeue");
      await textOf(result).toMatch(/^Requeue failed 5 not reached Cannot connect to .* Start Redis/);
      await textOf(page.locator(".app > .notice")).toMatch(/Check that (its server|Redis) is running/);
    });
  });
});
