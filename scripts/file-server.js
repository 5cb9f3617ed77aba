// A plain static host for the tests and benchmarks: files, index.html, 404.html and, on request, gzip.

import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

export const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function serveFolder(folder, prefix, { gzip = false } = {}) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = join(folder, decodeURIComponent(pathname.slice(prefix.length)).replace(/(^|\/)$/, "$1index.html"));
    const isThere = pathname.startsWith(prefix) && existsSync(path) && statSync(path).isFile();
    const file = isThere ? path : join(folder, "404.html");
    const bytes = existsSync(file) ? readFileSync(file) : "";
    const headers = {
      "content-type": TYPES[extname(file)] ?? "text/plain",
      ...(gzip && { "content-encoding": "gzip" }),
    };
    response.writeHead(isThere ? 200 : 404, headers).end(gzip ? gzipSync(bytes) : bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, close: () => server.close() };
}
