// Writes docs/screenshot.png, the README's picture: the built page with its example, 1440 px wide.
import { chromium } from "@playwright/test";
import { launchOptions } from "./tests/playwright.config.js";
import { root, visit } from "./tests/support.js";

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1440, height: 890 }, deviceScaleFactor: 2, locale: "en-US" });
await visit(page);
await page.screenshot({ path: `${root}/docs/screenshot.png` });
await browser.close();
