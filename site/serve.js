// Serves dist/ on loopback, at PORT or else at the first free port from 8000.
import { join } from "node:path";
import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({
  servedir: join(import.meta.dirname, "../dist"),
  host: "127.0.0.1",
  port: process.env.PORT ? Number(process.env.PORT) : undefined,
});
console.log(`catscan is at http://127.0.0.1:${port}/`);
