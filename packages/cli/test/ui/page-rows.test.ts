import type { Page } from "playwright-core";
import { expect } from "vitest";
import { fileQueue, test } from "../queues.ts";
import { click, inChromium, listed, PATIENTLY, press, textOf } from "./browser.ts";
import { numbered, unpriced } from "./samples.ts";

const focused = (page: Page) => textOf(page.locator(":focus code"));
const tick = (page: Page, number: number) => page.getByLabel(`Select failure ${unpriced(number).id}`).click();

inChromium("the page's rows", (open) => {
  test("hold still under the pointer, a tick or an open failure, and count what arrives", async ({
    user,
  }) => {
    const queue = await fileQueue(user, numbered(2));
    const { page } = await open(user, queue.args);
    const arrive = async (number: number, news: string) => {
      await queue.deadLetters.write([unpriced(number)]);
      await textOf(page.locator(".arrivals")).toBe(news);
      await listed(page).toEqual([1, 0]);
    };
    await page.locator(".rows a").first().hover();
    await arrive(2, "1 new");
    await tick(page, 0);
    await page.getByRole("heading", { level: 1 }).click();
    await arrive(3, "2 new");
    await page.locator(".rows a").first().click();
    await arrive(4, "3 new");
    await focused(page).toBe('{"order":1}');

    await click(page, "3 new");
    await listed(page).toEqual([4, 3, 2, 1, 0]);
    await textOf(page.locator(".list-bar")).toMatch(/^1 selected/);
  });

  test("hold still while paused, through paging and filters", async ({ user }) => {
    const queue = await fileQueue(user, numbered(52));
    const { page } = await open(user, queue.args);
    await listed(page).toHaveLength(50);
    await click(page, "Live");
    await queue.deadLetters.write([unpriced(500)]);
    await textOf(page.locator(".arrivals")).toBe("1 new");
    await click(page, "Older");
    await listed(page).toEqual([1, 0]);
    await textOf(page.locator(".range")).toBe("51–52 of 52");
    await click(page, "Newer");
    await textOf(page.locator(".rows code").first()).toBe('{"order":51}');
    await page.getByRole("searchbox").fill(":50");
    await listed(page).toEqual([50]);
    await click(page, "Paused");
    await listed(page).toEqual([500, 50]);
  });

  test("a tick goes with its failure, and with no other", async ({ user }) => {
    const queue = await fileQueue(user, numbered(5));
    const { page, dialog, detail } = await open(user, queue.args);
    for (const number of [0, 1, 2]) await tick(page, number);
    await queue.deadLetters.remove([unpriced(0).id]);
    await textOf(page.locator(".list-bar")).toMatch(/^2 selected/);

    await page.locator(".rows a").first().click();
    await click(detail, "Purge");
    await click(dialog, "Purge");
    await listed(page).toEqual([3, 2, 1]);
    await textOf(page.locator(".list-bar")).toMatch(/^2 selected/);
  });

  test("the keyboard keeps its place, and goes from page to page", async ({ user }) => {
    const { page, detail } = await open(user, (await fileQueue(user, numbered(52))).args);
    await page.locator(".rows a").nth(47).click();
    await click(detail, "Copy element");
    await press(page, "Escape");
    await focused(page).toBe('{"order":4}');
    await press(page, "j", "j");
    await focused(page).toBe('{"order":2}');
    await press(page, "j");
    await listed(page).toEqual([1, 0]);
    await focused(page).toBe('{"order":1}');
    await press(page, "k");
    await listed(page).toHaveLength(50);
    await focused(page).toBe('{"order":2}');
  });

  test("the keyboard goes on from where a purged row was", async ({ user }) => {
    const { page, dialog } = await open(user, (await fileQueue(user, numbered(5))).args);
    await listed(page).toHaveLength(5);
    await press(page, "j", "j", "j", "x", "p");
    await click(dialog, "Purge");
    await listed(page).toEqual([4, 3, 1, 0]);
    await press(page, "j");
    await focused(page).toBe('{"order":1}');
  });

  test("in a narrow window the detail takes the focus, and keeps it", async ({ user }) => {
    const queue = await fileQueue(user, numbered(3));
    const { page, detail } = await open(user, queue.args, { viewport: { width: 420, height: 800 } });
    await page.locator(".rows a").nth(1).click();
    await textOf(detail).toContain('"order": 1');
    const outside = page.locator("body :focus:not(.detail, .detail *)");
    await expect.poll(() => page.locator(".detail:focus").count(), PATIENTLY).toBe(1);
    for (let stops = 0; stops < 20; stops++) {
      await press(page, "Tab");
      expect(await outside.count()).toBe(0);
    }
    await detail.getByRole("link", { name: "Close" }).click();
    await focused(page).toBe('{"order":1}');
  });
});
