import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  analysed,
  build,
  button,
  catscan,
  chosen,
  diagram,
  drag,
  drop,
  expect,
  exported,
  fixture,
  heading,
  needsToolchain,
  pick,
  root,
  scratch,
  test,
  visit,
} from "./support.js";

test.beforeEach(({ page }) => visit(page));

for (const [name, owners] of [
  ["unmerged", [/V2/, /V1/, /class itself/]],
  ["merged", [/V2/, /V1/, /class itself/]],
  ["swapped", [/V1/, /V2/, /class itself/]],
]) {
  test(`${name}: the winner is first, beside a memmove`, async ({ page }) => {
    await analysed(page, () => pick(page, fixture(`whoami/arm64/${name}`)));
    await expect(chosen(page).locator(".name")).toHaveText(owners);
    await expect(diagram(page)).toContainText("memmove");
    await expect(diagram(page).locator("[data-marked][data-verdict=runs]").first()).toBeVisible();
  });
}

test("a file that is no Mach-O, or is cut short, is named and leaves the last result", async ({ page }) => {
  await drop(page, fixture("shop/Shop.app"));
  const cut = readFileSync(fixture("whoami/arm64/merged")).subarray(0, 20_000);
  for (const [name, buffer] of [
    ["notes.txt", Buffer.from("hello")],
    ["cut", cut],
    ["empty", Buffer.alloc(0)],
  ]) {
    await pick(page, { name, buffer, mimeType: "application/octet-stream" });
    await expect(page.getByRole("alert")).toContainText(`${name}:`);
    await expect(heading(page)).toHaveText("UIView");
  }
  await page.getByRole("option", { name: /^Cart/ }).click();
  await expect(heading(page)).toHaveText("Cart");
});

test("what could not be read comes first, and the rest does not look clean", async ({ page }) => {
  const framework = join(scratch(), "Layout.framework");
  cpSync(fixture("shop/Shop.app/Frameworks/Layout.framework"), framework, { recursive: true });
  await drop(page, framework);
  await expect(page.locator("catscan-findings .notice.good")).toBeVisible();

  writeFileSync(join(framework, "Pay"), readFileSync(fixture("shop/Shop.app/Shop")).subarray(0, 20_000));
  await drop(page, framework);
  await expect(page.getByRole("alert")).toContainText("Layout.framework/Pay");
  await expect(page.locator("catscan-findings .notice.warning")).toBeVisible();
  await expect(page.locator("catscan-findings .notice.good")).toHaveCount(0);
});

test("a picked folder and several files at once are read", async ({ page }) => {
  await analysed(page, () => page.locator("input#folder").setInputFiles(fixture("shop/Shop.app")));
  await expect(chosen(page)).toContainText("-[UIView left]");
  await drop(page, fixture("shop/Shop.app"), fixture("shop/Shop.app.dSYM"));
  await expect(page.locator(".finding", { hasText: "-[Cart total]" })).toContainText("AdsCart");
});

test("a dropped folder that the browser withholds gets a message, and the last result stays", async ({ page }) => {
  // This is how Chromium treats a folder under ~/Library or ~/.cache.
  await page.evaluate(() => {
    DataTransferItem.prototype.getAsFileSystemHandle = () => new Promise(() => {});
  });
  await drag(page, [fixture("shop/Shop.app")]);
  await expect(page.getByRole("alert")).toContainText("Choose the folder with Open");
  await expect(button(page, "Cancel")).toHaveCount(0);
  await expect(heading(page)).toHaveText("TestObject");
});

test("a stripped app says which file names the owners, and adding it does", async ({ page }) => {
  await drop(page, fixture("shop/Shop.app"));
  await button(page, /-\[Cart total\]/).click();
  await expect(chosen(page)).not.toContainText("AdsCart");
  await button(page, "Name the owners").click();
  await expect(page.getByRole("dialog")).toContainText("Write Link Map File");

  const chooser = page.waitForEvent("filechooser");
  await button(page.getByRole("dialog"), "Add files…").click();
  await analysed(page, async () => (await chooser).setFiles(fixture("shop/Shop-LinkMap.txt")));
  await expect(chosen(page)).toContainText("libAds.a(AdsCart.o)");

  await button(page, "Shop.app + Shop-LinkMap.txt").click();
  await button(page, "Remove Shop-LinkMap.txt").click();
  await expect(page.locator("catscan-findings")).not.toContainText("libAds.a");

  await analysed(page, () => drag(page, [fixture("shop/Shop.app.dSYM")], { x: 1380, y: 400 }));
  await expect(button(page, "Shop.app + Shop.app.dSYM")).toBeVisible();
});

test("the architecture and the platform can be switched", async ({ page }) => {
  const folder = build(
    "@interface NAME : NSObject @end @implementation NAME @end",
    `slice() { target "$2" "$3" 9.0; occ a.o source.m -DNAME="$1"; olink ld64 "$1" -dylib -install_name @rpath/Kit a.o; }
    slice Phone64 arm64 ios; slice Phone32 armv7 ios; slice Simulated x86_64 ios-simulator
    mkdir -p Kit.xcframework/{ios,simulator}
    lipo -create Phone64 Phone32 -output Kit.xcframework/ios/Kit; mv Simulated Kit.xcframework/simulator/Kit`,
  );
  await drop(page, join(folder, "Kit.xcframework"));
  await expect(heading(page)).toHaveText("Phone64");
  await page.getByLabel("Architecture").selectOption("armv7");
  await expect(heading(page)).toHaveText("Phone32");
  await page.getByLabel("Platform").selectOption("ios-simulator");
  await expect(heading(page)).toHaveText("Simulated");
  await page.getByLabel("Platform").selectOption("ios");
  await expect(heading(page)).toHaveText("Phone64");
});

test("an app as a folder, an .ipa, a Finder zip and a tarball gives the command line's findings", async ({ page }) => {
  needsToolchain();
  const out = scratch();
  execFileSync("go", ["run", "./internal/fixture/genapp", out], { cwd: root });
  const expected = JSON.parse(catscan("scan", "--format", "json", join(out, "App.app")));
  expect(expected.processes[0].findings.length).toBeGreaterThan(10);

  execFileSync("tar", ["czf", "App.tgz", "App.app"], { cwd: out });
  execFileSync("tar", ["cjf", "App.tar.bz2", "App.app"], { cwd: out });
  execFileSync("tar", ["cf", "App.tar", "App.app"], { cwd: out });
  for (const name of ["App.app", "App.ipa", "App.zip", "App.tgz", "App.tar.bz2", "App.tar"]) {
    await drop(page, join(out, name));
    expect(JSON.parse(await exported(page, "Findings as JSON"))).toEqual(expected);
  }
  await page.getByLabel("Process").selectOption("Share");
  await expect(chosen(page)).toContainText("-[UIColor xx_tint]");
});

test("the findings begin with how their process relates to the app", async ({ page }) => {
  const out = build(
    "@implementation UIView (A) - (int)xx_go { return 1; } @end",
    `for n in 1 2 3; do sed "s/(A)/(A$n)/; s/1;/$n;/" source.m >$n.m; occ $n.o $n.m; done
    app App 1.o; archive libAds.a 2.o; link App.app/PlugIns/T.xctest/T -bundle -bundle_loader App.app/App 3.o`,
  );
  await drop(page, join(out, "App.app"), join(out, "libAds.a"));
  const first = page.locator("catscan-findings .list > :first-child");
  for (const [name, sentence] of [
    ["App", "App does not link these, as far as the files show: libAds.a"],
    ["T.xctest", "These tests run inside App"],
    ["(libraries)", "App does not link these"],
    ["App + (libraries)", "App as it would be if it linked"],
  ]) {
    await page.getByLabel("Process").selectOption(name);
    await expect(first).toContainText(sentence);
  }
});
