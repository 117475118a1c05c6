// Serves the built site from a sub-path, as a host of static files would.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

export const DIST = new URL("../../dist/", import.meta.url);

const SUB_PATH = "/tools/knownafter/";

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Under this policy, an inline script or a request to another origin fails whichever test meets it. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";

export interface Site {
  url: string;
  close: () => void;
}

export async function serveSite(): Promise<Site> {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    if (!pathname.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    const file = `./${pathname.slice(SUB_PATH.length) || "index.html"}`;
    const headers = { "content-type": CONTENT_TYPES[extname(file)] ?? "text/plain", "content-security-policy": POLICY };
    readFile(new URL(file, DIST)).then(
      (body) => response.writeHead(200, headers).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, close: () => void server.close().closeAllConnections() };
}
