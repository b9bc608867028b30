// What reading the machine code adds to the findings, and that it comes after the first paint.
import { build, button, chosen, codeRead, drag, drop, expect, heading, test, visit } from "./support.js";

/** Shop and MeetKit collide five times: once with other types, twice with other code and twice with the same. */
function shop(flags = "") {
  const source = `
    @interface Toolbar : NSObject @end
    @implementation UIColor (NAME)
    + (id)colorWithHex:(HEX)hex { return hex ? self : 0; }
    - (int)xx_one { return 1; }
    - (int)xx_two { return 2; }
    @end
    @implementation NSArray (NAME) - (int)xx_idle { return VALUE; } @end
    @implementation UIView (NAME) - (int)xx_used { return VALUE; } @end
    #if VALUE == 2
    @implementation Toolbar
    - (int)paint:(UIView *)view { return [view xx_used] + 1; }
    #ifndef QUIET
    - (int)tint { return [UIColor colorWithHex:1] != 0; }
    #endif
    @end
    #endif`;
  const folder = build(
    source,
    `occ Theme.o source.m -g -DNAME=Theme -DHEX=id -DVALUE=1
      occ Meet.o source.m -DNAME=Meet -DHEX=long -DVALUE=2 ${flags}
      framework MeetKit Meet.o; app App Theme.o -framework MeetKit`,
  );
  return `${folder}/App.app`;
}

/** Keeps the page from reading the code until the function that this gives is called. */
async function holdCode(page) {
  const app = page.locator("catscan-app");
  await app.evaluate(({ session }) => {
    const readCode = session.readCode.bind(session);
    Object.assign(session, { readCode() {}, release: readCode });
  });
  return async () => {
    await app.evaluate(({ session }) => session.release());
    await codeRead(page);
  };
}

test.beforeEach(({ page }) => visit(page));

test("a card leads with what happens, and names the code, the senders and the fix", async ({ page }) => {
  await drop(page, shop());
  await expect(chosen(page).locator(".effect")).toHaveText(
    "MeetKit calls it with an integer, and gets yours, which takes an object.",
  );
  await expect(chosen(page)).toContainText("Sent by: MeetKit in 1 place, in -[Toolbar tint].");
  await expect(chosen(page)).toContainText(/Fix: Rename yours, at \S*(source\.m|Theme\.o)/);

  await expect(page.locator("catscan-findings")).not.toContainText("xx_one");
  await button(page, "2 collisions have the same code on every side").click();
  await button(page, /xx_one/).click();
  await expect(chosen(page)).toContainText("Code: the same on every side.");
});

test("the findings are painted before the code is read, and then ranked by it", async ({ page }) => {
  const release = await holdCode(page);
  await drag(page, [shop("-DQUIET")]);
  await expect(page.locator("catscan-findings")).toContainText("Reading the code");
  await expect(chosen(page)).toContainText("colorWithHex:");
  await release();
  await expect(page.locator("catscan-findings")).not.toContainText("Reading the code");
  await expect(chosen(page)).toContainText("MeetKit calls it, and gets yours in place of its own.");
  await expect(heading(page)).toHaveText("UIView");
});

test("a reader keeps the finding that they chose, even if its code proves to be the same", async ({ page }) => {
  const release = await holdCode(page);
  await drag(page, [shop()]);
  await button(page, /xx_one/).click();
  await expect(chosen(page)).toContainText("xx_one");
  await release();
  await expect(chosen(page)).toContainText("xx_one");
  await expect(chosen(page)).toContainText("Code: the same on every side.");
  await expect(chosen(page)).toBeInViewport();
});

test("a reader who has begun on the first finding is not moved by the new ranking", async ({ page }) => {
  const release = await holdCode(page);
  await drag(page, [shop("-DQUIET")]);
  await expect(chosen(page)).toContainText("colorWithHex:");
  await chosen(page).getByText("Why it wins").click();
  await release();
  await expect(heading(page)).toHaveText("UIColor");
  await expect(chosen(page)).toContainText("Sent by:");
  await expect(chosen(page).locator("details[open]")).toContainText("Why it wins");
});
