import { Failure } from "@spillway/core";
import { expect } from "vitest";
import { failure, fileQueue, test } from "../queues.ts";
import { click, inChromium, listed, PATIENTLY, press, textOf } from "./browser.ts";
import { FIVE, numbered, unpriced } from "./samples.ts";

inChromium("finding failures on the page", (open) => {
  test("reaches a rare or new cause among hundreds", async ({ user }) => {
    const ofCause = (n: number, cause: number) =>
      failure(n, { fingerprint: `f${cause}`, exceptionType: `Type${cause}` });
    const common = Array.from({ length: 500 }, (_, n) => ofCause(n, n % 250));
    const queue = await fileQueue(user, [ofCause(-1, 900), ...common, ofCause(600, 901), ofCause(601, 901)]);
    const { page, detail } = await open(user, queue.args);
    const causes = page.locator(".cause strong.dotted");
    await expect.poll(() => causes.count(), PATIENTLY).toBe(100);
    expect(await page.getByLabel("type", { exact: true }).locator("option").count()).toBe(253);
    await click(page, "Show more");
    await expect.poll(() => causes.count(), PATIENTLY).toBe(200);
    await page.getByLabel("Sort by").selectOption("Smallest first");
    await textOf(causes.first()).toBe("Type900");
    await page.getByLabel("Sort by").selectOption("Newest first");
    await textOf(causes.first()).toBe("Type901");

    await page.locator(".rows a").nth(2).click();
    await detail.getByTitle("Show failures with this cause").click();
    await listed(page).toEqual([499, 249]);
  });

  test("searches as the detail prints, steps back through searches, and takes a very long one", async ({
    user,
  }) => {
    const { page } = await open(user, (await fileQueue(user, FIVE)).args);
    const search = async (text: string, numbers: number[]) => {
      await page.getByRole("searchbox").fill(text);
      await listed(page).toEqual(numbers);
    };
    await search('"order": 2', [2]);
    await search(unpriced(3).id, [3]);
    await search("address ", [41, 40]);
    await page.goBack();
    await listed(page).toEqual([3]);
    await page.goBack();
    await listed(page).toEqual([2]);

    await page.getByRole("searchbox").fill("語".repeat(30_000));
    await textOf(page.getByRole("main")).toContain("No failures match");
    await page.reload();
    await textOf(page.getByRole("main")).toContain("No failures match");
  });

  test("opens a short id, and says when a failure is not found here", async ({ user }) => {
    const queue = await fileQueue(user, FIVE);
    const { page, detail, link } = await open(user, [...queue.args, "--step", "Price"]);
    await page.goto(`${link}&text=nothing&failure=${unpriced(2).id.slice(0, 8)}`);
    await textOf(detail).toContain('"order": 2');
    await expect.poll(() => page.url(), PATIENTLY).toContain(unpriced(2).id);
    await page.goto(`${link}&failure=${FIVE[4]!.id}`);
    await textOf(detail).toMatch(/^This failure was not found here The command's filters may leave it out/);
  });

  test("chooses a span by a drag or by its ends, and its link means the same in any zone", async ({
    user,
  }) => {
    const { page, dialog, link, another } = await open(user, (await fileQueue(user, numbered(30))).args);
    const bar = (second: number) => page.getByRole("link", { name: `2026, 00:00:${second} –` });
    await bar(14).hover();
    await page.mouse.down();
    await bar(11).hover();
    await page.mouse.up();
    await listed(page).toEqual([14, 13, 12, 11]);

    const tokyo = await another(page.url(), { timezoneId: "Asia/Tokyo" });
    await listed(tokyo.page).toEqual([14, 13, 12, 11]);
    await textOf(tokyo.page.locator(".chip")).toBe("Mar 1, 2026, 09:00:11 – 09:00:15 GMT+9");
    await textOf(tokyo.page.locator(".rows time").last()).toBe("Mar 1, 2026, 09:00:11");
    await tokyo.page.goto(`${link}&since=2026-03-01T00:00:28`);
    await listed(tokyo.page).toEqual([29, 28]);
    await textOf(tokyo.page.locator(".chip")).toBe("Since Mar 1, 2026, 09:00:28 GMT+9");
    await tokyo.page.getByLabel("time", { exact: true }).selectOption("From and to…");
    await tokyo.dialog.getByLabel("From").fill("2026-03-01T09:00:03");
    await tokyo.dialog.getByLabel("To", { exact: true }).fill("2026-03-01T09:00:05");
    await click(tokyo.dialog, "Show");
    await listed(tokyo.page).toEqual([4, 3]);

    await page.getByLabel("time", { exact: true }).selectOption("Last 15 minutes");
    expect(new URL(page.url()).searchParams.get("since")).toMatch(/^\d{4}-.*Z$/);
    expect(await dialog.count()).toBe(0);
  });

  test("a confirmation tells like causes apart, and shows where one has several messages", async ({
    user,
  }) => {
    const invalid = (field: string) =>
      `${"Invalid input: expected number, received null; ".repeat(9)}(at ${field})`;
    const fetching = (cause: string) =>
      Failure.from("Fetch", 1, new TypeError("fetch failed", { cause: new Error(cause) }));
    const queue = await fileQueue(user, [
      failure(1, { fingerprint: "gap", exceptionMessage: invalid("gap") }),
      failure(2, { fingerprint: "rms", exceptionMessage: invalid("rms") }),
      failure(3, { fingerprint: "place", exceptionMessage: "Bad place: Lyon" }),
      failure(4, { fingerprint: "place", exceptionMessage: "Bad place: Kyoto" }),
      fetching("certificate has expired"),
    ]);
    const { page, dialog } = await open(user, queue.args);
    await click(page, "Purge 5");
    for (const text of [
      "(at gap)",
      "(at rms)",
      "Lyon Also: Bad place: Kyoto",
      "Caused by Error: certificate",
    ]) {
      await textOf(dialog).toContain(text);
    }
    expect(await dialog.locator(".clip").count()).toBe(0);
  });

  test("a context key may hold an equals sign, and a Persian word its non-joiner", async ({ user }) => {
    const odd = failure(7, { context: { "a=b": "c" }, exceptionMessage: "می\u200cخواهم a\u200cb" });
    const { page, detail } = await open(user, (await fileQueue(user, [unpriced(1), odd])).args);
    await page.locator(".rows a").first().click();
    await textOf(detail.locator(".message")).toBe("می\u200cخواهم aU+200Cb");
    await detail.getByTitle("Show failures with this value").click();
    await listed(page).toEqual([7]);
  });

  test("shows which keys are held, and by what", async ({ user }) => {
    const keyed = (n: number, fields = {}) =>
      failure(n, { key: "account 7", keyHash: "k7", keyPlace: n, ...fields });
    const held = { pipelineStep: "(held)", exceptionType: "Held" };
    const queue = await fileQueue(user, [keyed(1), keyed(2, held), keyed(3, held), unpriced(4)]);
    const { page, detail } = await open(user, queue.args);
    await page.getByText("1 held key").click();
    await page.getByRole("link", { name: "account 7 3 by RangeError in Price: No price" }).click();
    await listed(page).toEqual([3, 2, 1]);
    await textOf(detail).toContain("It holds 2 later failures of its key.");
    await press(page, "k");
    await textOf(detail).toContain("It waits behind the first failure of its key: RangeError in Price");
  });
});
