// npm runs this when it installs the package from git, where dist/ is not committed.
// It also runs on `npm ci` and `npm pack` in a checkout, so it leaves an existing build alone.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync(new URL("../dist/embed.js", import.meta.url))) {
  if (spawnSync("go", ["version"]).error) {
    console.error("Installing catscan from git builds it, which needs Go: https://go.dev/dl/");
    process.exit(1);
  }
  await import("./build.js");
}
