import { add, members, openPlayground, preset } from "./playground-support.js";
import { build, button, chosen, diagram, drop, expect, heading, root, test, visit } from "./support.js";

const example = (name) => `${root}/core/ui/examples/bin/${name}`;

test("a hook leads from the load order to its exchange", async ({ page }) => {
  await visit(page);
  await drop(page, example("Hooked"));
  await button(page, "Load order").click();
  const hooks = page.locator("catscan-launch section", { hasText: "Hooks (2)" });
  await expect(hooks).toContainText("exchanged with -eat_speak at launch, by +[Animal(Eat) load]");
  await hooks.getByRole("button").first().click();
  await expect(diagram(page)).toContainText("After launch, -[Animal speak] runs");
});

test("a conflict says what runs after launch", async ({ page }) => {
  await visit(page);
  await drop(page, example("Cancelled"));
  await expect(chosen(page)).toContainText("hooks cancel");
  await expect(chosen(page)).toContainText("After launch this runs -[Animal speak]");
  await expect(diagram(page)).toContainText("method_exchangeImplementations");
});

test("a selector that nothing implements has a card, and no class", async ({ page }) => {
  const source = "@interface NSObject (Zip) - (void)fcm_pack; @end void send(id data) { [data fcm_pack]; }";
  const folder = build(source, "occ a.o source.m; exe Sender a.o");
  await visit(page);
  await drop(page, `${folder}/Sender`);
  await expect(page.locator(".finding").first()).toContainText("fcm_pack");
  await expect(page.getByText("implemented nowhere in these files")).toBeVisible();
});

test("an exchange can be typed into the playground", async ({ page }) => {
  await openPlayground(page);
  await add(page, "Animal(Eat)", "exchange -name -eat_name");
  await expect(members(page, "Animal(Eat)").last()).toHaveText("exchange -name -eat_name");
  await expect(diagram(page)).toContainText("-[Animal(Eat) eat_name]");
  await preset(page, "Two hooks on a view controller");
  await expect(heading(page)).toHaveText("UIViewController");
  await add(page, "UIViewController(Track)", "exchange -viewDidAppear: -ads_appear:");
  await expect(page.locator(".finding").first()).toContainText("hooks cancel");
});
