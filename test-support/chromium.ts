import { type Browser, chromium } from "playwright-core";
import { findBrowser } from "./find-browser.ts";

const installed = findBrowser("chromium", "CHROMIUM_PATH");

/** Starts a headless Chromium that makes no requests of its own. The caller closes it. */
export async function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: installed.path(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-gpu",
      "--disable-quic",
      "--disable-sync",
      "--no-first-run",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    ],
  });
}

/** `describe` for tests that need Chromium. Without it they are skipped, but under `CI` they fail. */
export const describeInChromium: (name: string, tests: () => void) => void = installed.describe;
