import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { describeInChromium, launchChromium } from "../../../../test-support/chromium.ts";
import { describeInFirefox, launchFirefox } from "../../../../test-support/firefox.ts";
import type { TestQueue } from "../queues.ts";
import type { Workspace } from "../workspace.ts";

export const PATIENTLY = { timeout: 30_000, interval: 25 };

export const textOf = (locator: Locator) =>
  expect.poll(async () => (await locator.allInnerTexts()).join(" ").replace(/\s+/g, " ").trim(), PATIENTLY);
/** The numbers of the listed failures. */
export const listed = (page: Page) =>
  expect.poll(
    async () => (await page.locator(".rows code").allTextContents()).map((text) => JSON.parse(text).order),
    PATIENTLY,
  );
export const stored = async (queue: TestQueue) => (await queue.stored()).map(({ context }) => context.line);
export const click = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true }).click();

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Opens a link in a tab. A script error, a breach of the policy or an outside request fails the test. */
async function openTab(browser: Browser, link: string, options: BrowserContextOptions = {}) {
  const viewport = { width: 1400, height: 900 };
  const page = await browser.newPage({ viewport, locale: "en-US", timezoneId: "UTC", ...options });
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (line) => line.text().startsWith("Failed to load resource") || faults.push(line.text()));
  page.on(
    "request",
    (request) => request.url().startsWith(new URL(link).origin) || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(link);
  return {
    page,
    dialog: page.getByRole("dialog"),
    result: page.getByRole("status"),
    detail: page.getByLabel("Failure", { exact: true }),
  };
}

/** Starts one browser for the suite that calls it, and gives the function that runs `spillway ui` and opens its link. */
function useBrowser(launch: () => Promise<Browser>) {
  let browser: Browser;
  beforeAll(async () => void (browser = await launch()));
  afterAll(() => browser.close());
  return async (user: Workspace, args: readonly string[], options?: BrowserContextOptions) => {
    const command = user.start(["ui", ...args]);
    await command.printed(/token=\w+\n/);
    const link = command.stdout.trim();
    const another = (url = link, tabOptions = options) => openTab(browser, url, tabOptions);
    return { ...(await another()), command, link, another };
  };
}

export type Open = ReturnType<typeof useBrowser>;

export function inChromium(name: string, suite: (open: Open) => void): void {
  describeInChromium(`${name}, in Chromium`, () => suite(useBrowser(launchChromium)));
}

export function inEachBrowser(name: string, suite: (open: Open) => void): void {
  inChromium(name, suite);
  describeInFirefox(`${name}, in Firefox`, () => suite(useBrowser(launchFirefox)));
}
