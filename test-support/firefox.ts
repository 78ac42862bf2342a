// playwright-core is pinned for this: 1.66 sends `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 lacks.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, firefox } from "playwright-core";
import { describe } from "vitest";

const MISSING = "Firefox was not found. Put `firefox-esr` on PATH, or its full path in FIREFOX_PATH.";

const executablePath =
  process.env.FIREFOX_PATH ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "firefox-esr"))
    .find((path) => existsSync(path));

/** Starts a headless, stock Firefox, driven by WebDriver BiDi, that makes no requests of its own. The caller closes it. */
export async function launchFirefox(): Promise<Browser> {
  if (!executablePath) throw new Error(MISSING);
  return firefox.launch({
    channel: "moz-firefox",
    executablePath,
    // Playwright's profile already turns off updates, telemetry, safe browsing and the connectivity checks.
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
      "browser.region.network.url": "",
      "media.gmp-manager.updateEnabled": false,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
    },
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  });
}

/** `describe` for tests that need Firefox. Without it they are skipped, but under `CI` they fail. */
export function describeInFirefox(name: string, tests: () => void): void {
  const skip = !executablePath && !process.env.CI;
  if (skip) console.warn(`Skipping "${name}". ${MISSING}`);
  describe.skipIf(skip)(name, tests);
}
