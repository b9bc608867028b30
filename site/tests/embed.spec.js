import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { frameSnippet } from "../src/embed/dialog/snippets.ts";
import { article, reaches, test } from "./hosts.js";
import { button, diagram, expect, fixture, heading, root, scratch } from "./support.js";

/** Opens an article on one origin that takes the embed from another. `App` and `Layout` lie beside it. */
async function read(page, serve, body, { lang, headers } = {}) {
  copyFileSync(join(root, "core/ui/examples/bin/Whoami"), join(scratch(), "App"));
  copyFileSync(fixture("shop/Shop.app/Frameworks/Layout.framework/Layout"), join(scratch(), "Layout"));
  const script = `<script src="${await serve(join(root, "dist"))}embed.js"></script>`;
  article(body.includes("SCRIPT") ? body.replaceAll("SCRIPT", script) : script + body, lang);
  await page.goto(await serve(scratch(), headers));
  return page.locator("catscan-view");
}

/** Markup inside each kind of container that asks its content how wide to be. */
const shrinkingHosts = (markup) => [
  `<div style="display: flex">${markup}</div>`,
  `<div style="display: flex"><div>${markup}</div></div>`,
  `<table><tr><td>${markup}</table>`,
  `<div style="display: grid; place-items: center">${markup}</div>`,
  `<div style="display: flex; flex-direction: column; align-items: center">${markup}</div>`,
];

const caption = (view) => view.locator(".caption h3");
const set = (view, attributes) =>
  view.evaluate((element, pairs) => {
    for (const [name, value] of pairs) element.setAttribute(name, value);
  }, Object.entries(attributes));

test("ten share one worker and one download, and start when scrolled to", async ({ page, serve }) => {
  const downloads = [];
  page.on("request", (request) => request.url().endsWith("/App") && downloads.push(request));
  const figures = '<catscan-view src="App"></catscan-view>'.repeat(10);
  const views = await read(page, serve, `SCRIPT<div style="height: 200vh"></div>${figures}SCRIPT`);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await reaches(views, "waiting");
  expect([page.workers(), downloads]).toEqual([[], []]);

  await views.first().scrollIntoViewIfNeeded();
  await reaches(views.first(), "ready");
  await reaches(views.last(), "waiting");
  for (const view of await views.all()) {
    await view.scrollIntoViewIfNeeded();
    await reaches(view, "ready");
  }
  await expect(diagram(page)).toHaveCount(10);
  expect([page.workers().length, downloads.length]).toEqual([1, 1]);

  await button(views.last(), "Next step").click();
  await expect(caption(views.last())).toContainText("Step 4 of 4");
  await expect(caption(views.first())).toContainText("Step 3 of 4");
});

test("every attribute works at first, and when changed later", async ({ page, serve }) => {
  const attributes = 'src="App" class-name="TestObject" side="class" runtime="818.2" step="1" theme="dark"';
  const view = await read(page, serve, `<catscan-view ${attributes} language="zh-CN" panes="diagram findings">`);
  const surface = view.locator("catscan-figure");
  await expect(caption(view)).toContainText("第 1 步");
  await expect(diagram(view)).toContainText("objc4-818.2");
  await expect(diagram(view).locator('[data-selector="guest"]')).toBeVisible();
  await expect(view.locator(".finding")).toContainText("-[TestObject whoami]");
  await expect(surface).toHaveCSS("background-color", "rgb(13, 17, 23)");

  await set(view, { side: "instance", runtime: "756.2", step: "2", theme: "light", language: "en", panes: "diagram" });
  await expect(caption(view)).toContainText("Step 2 of 4");
  await expect(diagram(view)).toContainText("memmove");
  await expect(diagram(view).locator('[data-selector="greet"]')).toBeVisible();
  await expect(view.locator(".finding")).toHaveCount(0);
  await expect(surface).toHaveCSS("background-color", "rgb(255, 255, 255)");

  // A theme switch keeps the reader's place.
  await button(view, "Next step").click();
  await page.emulateMedia({ colorScheme: "dark" });
  await set(view, { theme: "auto" });
  await expect(surface).toHaveCSS("background-color", "rgb(13, 17, 23)");
  await expect(caption(view)).toContainText("Step 3 of 4");

  await set(view, { src: "Layout", "class-name": "UIView", view: "mode=send&selector=left" });
  await expect(heading(view)).toHaveText("UIView");
  await expect(view.getByLabel("Selector to send")).toHaveValue("left");
});

test("findings alone bring the diagram when a button needs it", async ({ page, serve }) => {
  const view = await read(page, serve, '<catscan-view src="App" panes="findings"></catscan-view>');
  await reaches(view, "ready");
  await expect(diagram(view)).toHaveCount(0);
  await button(view, "Try another link order").click();
  await expect(view.locator("catscan-reorder")).toBeVisible();
});

test("it speaks the article's language, and is accessible", async ({ page, serve }) => {
  const body = '<main><h1>分类</h1><catscan-view src="App" panes="classes diagram findings"></catscan-view></main>';
  const view = await read(page, serve, body, { lang: "zh-CN" });
  await reaches(view, "ready");
  await expect(caption(view)).toContainText("第 3 步");
  expect((await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa"]).analyze()).violations).toEqual([]);
});

test("a hostile style sheet changes no pixel of it, and it changes none of the host's", async ({ page, serve }) => {
  const view = await read(page, serve, '<button class="button">Host</button><catscan-view src="App"></catscan-view>');
  await page.addStyleTag({ content: "catscan-view { position: absolute; left: 20px; top: 40px; width: 800px }" });
  await reaches(view, "ready");
  await expect(button(page, "Host")).toHaveCSS("border-radius", "0px");
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(1);

  const before = await view.screenshot();
  const rules = `color: red; font: italic bold 31px / 3 serif; letter-spacing: 4px; text-transform: uppercase; fill: red;
    stroke: red; direction: rtl; text-align: right; white-space: pre; text-shadow: 1px 1px blue; --ink: red; --surface: red;`;
  await page.addStyleTag({
    content: `* { ${rules.replaceAll(";", " !important;")} } button, svg, p { display: none }`,
  });
  expect((await view.screenshot()).equals(before)).toBe(true);
});

test("keys and scrolling stay on their own side", async ({ page, serve }) => {
  const view = await read(page, serve, '<catscan-view src="App"></catscan-view><div style="height: 300vh"></div>');
  await reaches(view, "ready");
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["keydown", "keyup", "catscan-change"]) addEventListener(type, () => heard.push(type));
  });
  await page.keyboard.press("ArrowLeft");
  expect(await page.evaluate(() => heard.splice(0))).toEqual(["keydown", "keyup"]);

  await view.locator(".figure").focus();
  await page.keyboard.press("ArrowRight");
  await expect(caption(view)).toContainText("Step 4 of 4");
  expect(await page.evaluate(() => heard)).toEqual([]);

  await page.evaluate(() => scrollTo(0, 1500));
  await set(view, { step: "1" });
  await expect(caption(view)).toContainText("Step 1 of 4");
  expect(await page.evaluate(() => [scrollY, location.hash])).toEqual([1500, ""]);
});

test("it has a height of its own, takes the author's, and fits a phone", async ({ page, serve }) => {
  await page.setViewportSize({ width: 360, height: 3000 });
  const views = await read(
    page,
    serve,
    `<catscan-view src="App"></catscan-view>
     <catscan-view src="App" panes="classes diagram"></catscan-view>
     <catscan-view src="App" style="height: 400px"></catscan-view>`,
  );
  await reaches(views, "ready");
  const [own, panes, given] = await views.evaluateAll((all) => all.map((view) => view.offsetHeight));
  expect(Math.min(own, panes)).toBeGreaterThan(600);
  expect(given).toBe(400);
  const overflow = (element) => element.scrollHeight - element.clientHeight;
  expect(await views.first().locator("catscan-stage").evaluate(overflow)).toBe(0);
  expect((await views.last().locator("catscan-figure").boundingBox()).height).toBe(400);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

for (const width of [1200, 360]) {
  test(`it fills a flex row, a table and a grid of ${width} px, and widens nothing`, async ({ page, serve }) => {
    await page.setViewportSize({ width, height: 5600 });
    const views = await read(page, serve, shrinkingHosts('<catscan-view src="App"></catscan-view>').join(""));
    await reaches(views, "ready");
    for (const own of await views.evaluateAll((all) => all.map((view) => view.offsetWidth))) {
      expect(own).toBeGreaterThan(width - 30);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });

  test(`so does the iframe, in ${width} px`, async ({ page, serve }) => {
    await page.setViewportSize({ width, height: 800 });
    const frame = frameSnippet(await serve(join(root, "dist")), { lesson: 3 }, "A lesson");
    article(
      [...shrinkingHosts(frame), `<table><tr><td>Before<td>${frame}</table>`, `<p style="width: 250px">${frame}`].join(
        "",
      ),
    );
    await page.goto(await serve(scratch()));
    const widths = await page.locator("iframe").evaluateAll((all) => all.map((frame) => frame.offsetWidth));
    expect(widths.pop()).toBe(250);
    expect(widths.pop()).toBeGreaterThan(width - 90);
    for (const own of widths) expect(own).toBeGreaterThan(width - 30);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await expect(button(page.locator("iframe").first().contentFrame(), "Next")).toBeVisible();
  });
}

test("a whole share link serves as a scene, with its view, and says so if it is cut", async ({ page, serve }) => {
  const packed = readFileSync(fixture("scenes/version1.link"), "utf8").trim();
  const link = `https://example.com/catscan/#screen=playground&begin=1&scene=${packed}&class=Dog&runtime=818.2&end=1`;
  const given = [`scene="${link}"`, `src="${link}" class-name="Animal"`, `scene="${link.slice(0, -9)}"`];
  given.unshift(`scene="${link.split("&class")[0]}" class-name="Dog" runtime="818.2"`);
  await page.setViewportSize({ width: 900, height: 4200 });
  const views = await read(page, serve, given.map((a) => `<catscan-view ${a}></catscan-view>`).join(""));
  await expect(heading(views)).toHaveText(["Dog", "Dog", "Animal", "Dog"]);
  await expect(diagram(views.nth(1))).toContainText("objc4-818.2");
  await expect(views.getByText("cut short")).toHaveCount(2);
  await expect(views.first()).toContainText("cut short");
  await expect(views.last()).toContainText("cut short");
});

test("a tall diagram scrolls inside it, to the step", async ({ page, serve }) => {
  await page.setViewportSize({ width: 900, height: 1100 });
  copyFileSync(fixture("whoami/arm64/merged"), join(scratch(), "Merged"));
  const view = await read(page, serve, '<catscan-view src="Merged" style="max-height: 500px"></catscan-view>');
  await reaches(view, "ready");
  expect((await view.locator("catscan-figure").boundingBox()).height).toBe(500);
  await button(view, "Next step").click();
  await expect(caption(view)).toContainText("Step 4 of 4");
  await expect(diagram(view).locator("[data-current]")).toBeInViewport({ ratio: 0.9 });
  await expect(caption(view)).toBeInViewport();
});

test("child content shows until it is ready, and it survives being moved", async ({ page, serve }) => {
  const held = new Promise((resolve) => page.route("**/App", resolve, { times: 1 }));
  const view = await read(page, serve, '<catscan-view src="App"><p>A still picture</p></catscan-view>');
  await reaches(view, "loading");
  await expect(page.getByText("A still picture")).toBeVisible();
  const announced = view.evaluate(
    (v) => new Promise((done) => v.addEventListener("catscan-status", () => done(v.status))),
  );
  await (await held).continue();
  expect(await announced).toBe("ready");
  await expect(page.getByText("A still picture")).toBeHidden();

  await view.evaluate((element) => document.body.append(element));
  await button(view, "Next step").click();
  await expect(caption(view)).toContainText("Step 4 of 4");
});

for (const policy of ["worker-src 'none'", "script-src * ; worker-src blob:", "require-trusted-types-for 'script'"]) {
  test(`child content stays under the policy ${policy}`, async ({ page, serve }) => {
    const headers = { "Content-Security-Policy": policy };
    const view = await read(page, serve, '<catscan-view src="App"><p>A still picture</p></catscan-view>', { headers });
    await reaches(view, "failed");
    await expect(page.getByText("A still picture")).toBeVisible();
    await expect(view.getByRole("status")).toContainText("does not allow WebAssembly in a worker");
  });
}

test("each mistake gets a plain message, and can be mended", async ({ page, serve }) => {
  writeFileSync(join(scratch(), "notes.txt"), "Not a binary.");
  const mistakes = [
    ["", "Give a src, a scene or a lesson"],
    ['src="Gone"', "Gone could not be loaded: the server answered 404"],
    [`src="${await serve(scratch())}App"`, "CORS"],
    ['src="notes.txt"', "notes.txt: not a Mach-O file"],
    ['src="App" panes="diagrams"', "no pane named “diagrams”"],
    ['src="App" runtime="1.0"', "1.0"],
    ['src="App" side="left"', "left"],
    ['scene="{"', "Not valid JSON"],
    [`scene='{"catscanScene": 99}'`, "a scene of version 99"],
    ['scene="hello"', "neither JSON nor a share link"],
    ['scene="{}"', "JSON, but not a scene"],
    ['lesson="99"', "99"],
    ['src="App" class-name="<b>Nope</b>"', "App has no class named <b>Nope</b>"],
  ];
  const views = await read(page, serve, mistakes.map(([a]) => `<catscan-view ${a}>Child</catscan-view>`).join(""));
  for (const [i, [, message]] of mistakes.entries()) {
    await views.nth(i).scrollIntoViewIfNeeded();
    await expect(views.nth(i).getByRole("status")).toContainText(message);
  }
  await reaches(views, "failed");

  await set(views.nth(-2), { lesson: "1", step: "99" });
  await expect(views.nth(-2).getByRole("status")).toContainText("step");
  await set(views.nth(-2), { step: "2" });
  await reaches(views.nth(-2), "ready");

  await set(views.last(), { "class-name": "TestObject" });
  await reaches(views.last(), "ready");
  await expect(heading(views.last())).toHaveText("TestObject");
});
