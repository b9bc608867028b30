// Drives the installed Firefox over WebDriver BiDi. Playwright can drive only its own patched build.
import puppeteer from "puppeteer-core";
import { expect } from "./support.js";

/** Gives goto, evaluate, click, press and upload, and `requests`: all that the page asked for, apart from its own blobs. */
export async function withFirefox(use, { offline = false } = {}) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.CATSCAN_FIREFOX,
    defaultViewport: { width: 1440, height: 880 },
    extraPrefsFirefox: { "network.dns.disabled": true, "intl.accept_languages": "en" },
  });
  try {
    const page = await browser.newPage();
    const requests = [];
    const errors = [];
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error.message));
    await page.setOfflineMode(offline);
    await use({
      requests,
      goto: (url) => page.goto(url),
      evaluate: (code, ...args) => page.evaluate(code, ...args),
      click: ({ x, y }) => page.mouse.click(x, y),
      press: (key) => page.keyboard.press(key),
      upload: async (findInput, path) => (await page.evaluateHandle(findInput)).uploadFile(path),
    });
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
}
