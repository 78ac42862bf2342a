// playwright-core is pinned for this: 1.66 sends `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 lacks.
import { type Browser, firefox } from "playwright-core";
import { findBrowser } from "./find-browser.ts";

const installed = findBrowser("firefox-esr", "FIREFOX_PATH");

/** Starts a headless, stock Firefox, driven by WebDriver BiDi, that makes no requests of its own. The caller closes it. */
export async function launchFirefox(): Promise<Browser> {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: installed.path(),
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
export const describeInFirefox: (name: string, tests: () => void) => void = installed.describe;
