// What every browser test needs. The tests run against dist/, so build first.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";

export { expect };
export const root = join(import.meta.dirname, "../..");
export const fixture = (path) => join(root, "testdata", path);
export const fileURL = (path) => pathToFileURL(join(root, path)).href;

/** An uncaught error on the page fails any test. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Opens the page and waits until the worker has drawn the example. */
export async function visit(page, fragment = "", url = fileURL("dist/index.html")) {
  await page.goto(url + fragment);
  await expect.poll(() => entries(page, "catscan:started")).toBe(1);
}

export const entries = (page, name) => page.evaluate((name) => performance.getEntriesByName(name).length, name);

/** Waits until every reply has been painted. */
export const settled = (page) => page.locator("catscan-app").evaluate((app) => app.session.engine.painted());

/** Drags real files or folders onto the page, as a file manager does. */
export async function drag(page, files, at = { x: 200, y: 300 }) {
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, ...at, data: { items: [], files, dragOperationsMask: 1 } });
  }
  await browser.detach();
}

/** Does something that opens files, and waits for their analysis to be painted. */
export async function analysed(page, act) {
  const before = await entries(page, "catscan:analysis");
  await act();
  await expect.poll(() => entries(page, "catscan:analysis"), { intervals: [20] }).toBe(before + 1);
  await codeRead(page);
}

/** Waits until the machine code has been read, and what it shows has been painted. */
export async function codeRead(page) {
  const postponed = () => page.locator("catscan-app").evaluate((app) => app.session.scan.codePostponed);
  await expect.poll(postponed, { intervals: [20] }).toBe(false);
  await settled(page);
}

export const drop = (page, ...files) => analysed(page, () => drag(page, files));
export const pick = (page, files) => page.locator("input#files").setInputFiles(files);
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const heading = (page) => page.locator("catscan-stage h2");
export const diagram = (page) => page.locator("catscan-stage .svg > svg");
export const chosen = (page) => page.locator(".finding.chosen");
export const search = (page) => page.locator("catscan-classes input");

/** Opens the diagram's More menu, and does something with one of its controls. */
async function inMoreMenu(page, act) {
  const more = button(page.locator("catscan-stage"), "More");
  await more.click();
  await act(more);
}

export const clickInMenu = (page, name) => inMoreMenu(page, () => button(page, name).click());

export const selectInMenu = (page, label, value) =>
  inMoreMenu(page, async (more) => {
    await page.getByLabel(label, { exact: true }).selectOption(value);
    await more.click();
  });

/** Chooses an item of the Export menu, and gives the bytes of the download. */
export async function exported(page, item) {
  const download = page.waitForEvent("download");
  await button(page, "Export").click();
  await button(page, item).click();
  return readFileSync(await (await download).path());
}

/** Runs the command line, built from this checkout, and gives its output. */
export function catscan(...args) {
  const program = join(root, ".tools/catscan");
  execFileSync("go", ["build", "-o", program, "./cmd/catscan"], { cwd: root });
  return spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28 }).stdout;
}

const toolchain = ". testdata/toolchain/toolchain.sh && . internal/fixture/bundles.sh";

/** Runs a script in a folder, with the toolchain's functions. */
export const runToolchain = (folder, script) =>
  execFileSync("bash", ["-ec", `${toolchain}; cd "$1"; ${script}`, "build", folder], { cwd: root });

/** Runs a script in the scratch folder, with the toolchain's functions and with source.m written. */
export function build(source, script) {
  needsToolchain();
  writeFileSync(join(scratch(), "source.m"), `#import <UIKit/UIKit.h>\n${source}`);
  runToolchain(scratch(), script);
  return scratch();
}

/** Compiles and links Objective-C source, unmerged, and gives the executable's path. */
export const link = (name, source) => join(build(source, `occ a.o source.m; exe ${name} a.o "\${UNMERGED[@]}"`), name);

/** Skips the test where the linkers are not installed, except in CI. */
export function needsToolchain() {
  const { status } = spawnSync("bash", ["-c", `${toolchain} && has_llvm && has_ld64`], { cwd: root });
  test.skip(status !== 0 && !process.env.CI, "needs testdata/toolchain/setup.sh");
}

/** Rewrites a Mach-O file as a rebuild of the same sources does: it is newer, and has another UUID. */
export function rebuild(path) {
  const bytes = readFileSync(path);
  const uuidCommand = Buffer.from([0x1b, 0, 0, 0, 24, 0, 0, 0]);
  bytes[bytes.indexOf(uuidCommand) + uuidCommand.length] ^= 0xff;
  writeFileSync(path, bytes);
  const later = new Date(Date.now() + 60_000);
  utimesSync(path, later, later);
}

/** Renames a selector in place, far from the start of a file, as a patch does: the size and the UUID stay. */
export function patch(path, from, to) {
  const bytes = readFileSync(path);
  const at = bytes.indexOf(`${from}\0`);
  expect(at).toBeGreaterThan(16 << 10);
  bytes.write(to, at);
  writeFileSync(path, bytes);
}

/** A new folder for this test's own files. */
export function scratch() {
  const folder = test.info().outputPath("files");
  mkdirSync(folder, { recursive: true });
  return folder;
}
