// Other people's servers, on loopback.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { dist } from '../../tools/shell.mjs';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** A whole page. With `script` null it loads nothing itself. */
export function page_of(body, script = 'cluster-playground.js') {
  const tag = script ? `<script type="module" src="${script}"></script>` : '';
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Host</title>${tag}<main>${body}</main>`;
}

/**
 * Serves `files` (path to content) at the root and the built site at `base`, all with `headers`.
 * `sent` lists the path and body of each response.
 */
export async function start_host({ files = {}, base = '/', headers = {}, types = {} } = {}) {
  const sent = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://host').pathname;
    const body =
      files[path] ??
      (path.startsWith(base) &&
        (await readFile(join(dist, path.slice(base.length))).catch(() => undefined)));
    if (!body) return response.writeHead(404).end();
    sent.push({ path, body });
    const type = { ...TYPES, ...types }[extname(path)] ?? 'application/octet-stream';
    response.writeHead(200, { 'Content-Type': type, ...headers }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, sent, close };
}
