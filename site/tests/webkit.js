// Drives WebKitGTK through its WebDriver. It has no headless mode, so it gets a display of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "./support.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Gives the same functions as a Firefox page has: goto, evaluate, click, press and upload. */
export async function withWebKit(use) {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", process.env.CATSCAN_WEBKIT, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  async function post(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  try {
    await expect(() => fetch(`http://127.0.0.1:${port}/status`)).toPass({ timeout: 30_000 });
    const { sessionId } = await post("/session", { capabilities: {} });
    const command = (name, body) => post(`/session/${sessionId}/${name}`, body);
    const evaluate = (code, ...args) => command("execute/sync", { script: `return (${code})(...arguments)`, args });
    await use({
      goto: (url) => command("url", { url }),
      evaluate,
      click({ x, y }) {
        const actions = [
          { type: "pointerMove", x, y },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ];
        return command("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
      },
      press(value) {
        const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
        return command("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
      },
      async upload(findInput, path) {
        const [element] = Object.values(await evaluate(findInput));
        await command(`element/${element}/value`, { text: path });
      },
    });
  } finally {
    process.kill(-driver.pid);
  }
}
