// Writes docs/screenshot.png, the README's picture: the built page with the app of testdata/src/market.sh.
// It needs the linkers of testdata/toolchain/setup.sh.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "./tests/playwright.config.js";
import { analysed, fixture, pick, root, runToolchain, settled, visit } from "./tests/support.js";

const folder = mkdtempSync(join(tmpdir(), "catscan-"));
runToolchain(folder, `. "${fixture("src/market.sh")}"`);

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 756 }, deviceScaleFactor: 2, locale: "en-US" });
await visit(page);
await analysed(page, () => pick(page, join(folder, "Market.zip")));
await settled(page);
await page.screenshot({ path: `${root}/docs/screenshot.png` });
await browser.close();
rmSync(folder, { recursive: true });
