// docs/embedding.md, followed from an empty folder: its commands, its page and its policy.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { article, reaches, test } from "./hosts.js";
import { diagram, expect, fixture, heading, root, scratch } from "./support.js";

const guide = readFileSync(join(root, "docs/embedding.md"), "utf8");
const firstPage = guide.match(/```html\n(<!doctype.*?)```/s)[1];
const policy = (origin) => `default-src 'none'; ${guide.match(/^script-src CATSCAN.*/m)[0].replace("CATSCAN", origin)}`;
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });

/** Packs dist/ as it is, installs the tarball in a new folder, and gives that folder. */
function install() {
  const folder = test.info().outputPath("project");
  mkdirSync(folder, { recursive: true });
  const tarball = run(root, "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", scratch()).trim();
  run(folder, "npm", "install", "--offline", "--no-audit", "--prefix", ".", join(scratch(), tarball));
  return folder;
}

const distIn = (folder) => join(folder, "node_modules/catscan/dist");

test("the guide's first page works from file://, offline, and links to the full page", async ({ page }) => {
  const folder = install();
  expect(readdirSync(distIn(folder))).toEqual(["catscan.html", "embed.d.ts", "embed.html", "embed.js"]);
  writeFileSync(join(folder, "index.html"), firstPage);
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  const [scene, lesson] = await page.locator("catscan-view").all();
  await expect(diagram(scene)).toContainText("After memmove");
  await expect(diagram(scene).locator('[data-verdict="shadowed"]')).toHaveCount(2);

  await lesson.scrollIntoViewIfNeeded();
  await reaches(lesson, "ready");
  await expect(lesson.locator("h2")).toContainText("memmove");
  await lesson.getByRole("button", { name: "Step 2" }).click();
  await lesson.locator('article[data-step$="step-2"]').waitFor();
  const popup = page.waitForEvent("popup");
  await lesson.getByRole("link", { name: "Open in catscan" }).click();
  const step = await lesson.locator("h3").textContent();
  await expect((await popup).locator("catscan-lesson h3")).toHaveText(step);
});

test("the package has types, and can be imported on a server", () => {
  const folder = install();
  const use = `import "catscan";
    const view = document.querySelector("catscan-view")!;
    view.runtime = "818.2";
    // @ts-expect-error
    view.side = "left";`;
  writeFileSync(join(folder, "use.ts"), use);
  run(folder, join(root, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "preserve", "use.ts");
  expect(run(folder, "node", "--input-type=module", "-e", 'import "catscan"; console.log("fine")')).toBe("fine\n");
});

test("it works from a second origin under the guide's policy, and without inline styles", async ({ page, serve }) => {
  const catscan = await serve(distIn(install()));
  copyFileSync(fixture("whoami/arm64/swapped"), join(scratch(), "App"));
  article(`<script defer src="${catscan}embed.js"></script><catscan-view src="App"></catscan-view>
    <catscan-view lesson="4"></catscan-view>`);
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(await serve(scratch(), { "Content-Security-Policy": policy(catscan) }));
  const [binary, lesson] = await page.locator("catscan-view").all();
  await reaches(binary, "ready");
  await lesson.scrollIntoViewIfNeeded();
  await reaches(lesson, "ready");
  expect(complaints).toEqual([]);

  // The full page may not fetch the binary, and shows its class all the same.
  const link = binary.getByRole("link", { name: "Open in catscan" });
  await expect(link).toHaveAttribute("href", /scene=1\./);
  const popup = page.waitForEvent("popup");
  await link.click();
  await expect(heading(await popup)).toHaveText("TestObject");
  await expect((await popup).locator(".finding li").first()).toContainText("V1");

  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(await serve(scratch(), { "Content-Security-Policy": policy(catscan).replace(/; style-src.*/, "") }));
  await expect(diagram(binary).getByText("After memmove", { exact: true })).toHaveCSS("fill", "rgb(230, 237, 243)");
});

test("the iframe needs only frame-src, also in a sandbox", async ({ page, serve }) => {
  const dist = distIn(install());
  copyFileSync(fixture("whoami/arm64/unmerged"), join(dist, "App"));
  const catscan = await serve(dist);
  const packed = readFileSync(fixture("scenes/version1.link"), "utf8").trim();
  article(`
    <iframe height="200" src="${catscan}embed.html#src=App&side=class&page=https://example.com/"></iframe>
    <iframe height="200" src="${catscan}embed.html#lesson=3&language=zh" sandbox="allow-scripts"></iframe>
    <iframe height="200" src="${catscan}embed.html#scene=${packed}&class-name=Dog" sandbox="allow-scripts"></iframe>
    <iframe height="200" src="${catscan}embed.html#scene=${packed.slice(0, 99)}"></iframe>`);
  await page.goto(await serve(scratch(), { "Content-Security-Policy": `default-src 'none'; frame-src ${catscan}` }));
  const [binary, lesson, scene, cut] = (await page.locator("iframe").all()).map((frame) => frame.contentFrame());
  await expect(binary.getByLabel("Side", { exact: true })).toHaveValue("class");
  expect(await binary.getByRole("link").getAttribute("href")).toContain(`${catscan}catscan.html#`);
  await expect(lesson.locator("h2")).toContainText("第 3 课");
  await expect(lesson.getByRole("link")).toHaveAttribute("href", /lesson=3&step=1&language=zh$/);
  await expect(heading(scene)).toHaveText("Dog");
  await expect(cut.getByRole("status")).toContainText("damaged or cut short");
});
