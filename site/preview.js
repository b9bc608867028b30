// Runs the module under Node.js, and records its replies for the example's first screen.
// src/engine/preview.ts gives them to the panes until the worker has started.
import { pathToFileURL } from "node:url";

/** The figure's width on a phone, a small laptop and a large one. Each adds 10 kB to the page. */
const widths = [360, 700, 820];

/** Starts the module with as much of a worker around it as it needs. Gives a function that makes a request. */
async function start(module, runtime) {
  await import(pathToFileURL(runtime).href);
  const worker = new EventTarget();
  const nextMessage = () =>
    new Promise((resolve) => {
      worker.postMessage = (message) => message.type === "progress" || resolve(message);
    });
  Object.assign(globalThis, { self: worker, Worker: Object });
  const go = new Go();
  const ready = nextMessage();
  void go.run((await WebAssembly.instantiate(module, go.importObject)).instance);
  await ready;
  return async (request, args) => {
    const answered = nextMessage();
    worker.dispatchEvent(new MessageEvent("message", { data: { request, json: JSON.stringify(args), files: [] } }));
    const { type, json } = await answered;
    const text = new TextDecoder().decode(json);
    if (type !== "reply") throw new Error(`${request} failed: ${text}`);
    return JSON.parse(text);
  };
}

/** Makes the requests that the panes make when they show an example with nothing chosen. */
export async function recordPreview(module, runtime, example) {
  const ask = await start(module, runtime);
  const exchanges = [];
  await ask("open", { example });
  for (const language of ["en", "zh"]) {
    const record = async (request, own) => {
      const args = { ...own, language };
      const reply = await ask(request, args);
      exchanges.push({ request, args, reply });
      return reply;
    };
    await record("summary");
    const { finding, ...view } = await record("home");
    await record("classes", { class: view.class, count: 150 });
    await record("findings", { finding });
    for (const width of widths) await record("draw", { ...view, theme: "auto", width });
  }
  return exchanges;
}
