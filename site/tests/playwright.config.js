import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

/** How to start Chromium: CATSCAN_CHROMIUM, else one on PATH, else Playwright's own. */
export const launchOptions = { executablePath: process.env.CATSCAN_CHROMIUM || onPath };

export default defineConfig({
  outputDir: "../../test-results",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: !!process.env.CI,
  use: { launchOptions, viewport: { width: 1440, height: 880 }, locale: "en-US", actionTimeout: 20_000 },
});
