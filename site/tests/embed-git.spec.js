// The package installed from a git URL, where npm has to build it.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { reaches, test } from "./hosts.js";
import { expect, root } from "./support.js";

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });

/** Commits the files as they are now to a new repository, so that uncommitted changes are tested too. */
function commitCopy(repository) {
  const files = run(root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && name !== "node_modules" && existsSync(join(root, name)))) {
    cpSync(join(root, file), join(repository, file));
  }
  run(repository, "git", "init", "-q");
  run(repository, "git", "add", "-A");
  run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Copy");
}

test("installed from git, the package has the same files as the packed one, and draws", async ({ page }) => {
  test.setTimeout(600_000);
  const [repository, project] = ["repository", "project"].map((name) => test.info().outputPath(name));
  commitCopy(repository);
  mkdirSync(project);
  run(project, "npm", "install", "--prefer-offline", "--no-audit", "--prefix", ".", `git+${pathToFileURL(repository)}`);
  const dist = readdirSync(join(project, "node_modules/catscan/dist"));
  expect(dist).toEqual(["catscan.html", "embed.d.ts", "embed.html", "embed.js"]);

  const html = '<script src="node_modules/catscan/dist/embed.js"></script><catscan-view lesson="4"></catscan-view>';
  writeFileSync(join(project, "index.html"), html);
  await page.goto(pathToFileURL(join(project, "index.html")).href);
  await reaches(page.locator("catscan-view"), "ready");
});
