#!/usr/bin/env node
// The installed package's command.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { serve } from './serve.mjs';
import { dist, fail, files_under } from './shell.mjs';

const USAGE = `Usage:
  cluster-playground [--port 8080]     serve the playground on this computer
  cluster-playground copy DIR          copy the static files into a folder of a site
  cluster-playground inline PAGE OUT   make one HTML file that works offline`;

const ELEMENT_SCRIPT =
  /<script\b[^>]*\bsrc=["']?[^"'\s>]*cluster-playground(\.classic)?\.js[^>]*>\s*<\/script>/i;

async function start(port = '8080') {
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    fail(`--port must be a whole number from 0 to 65535, not "${port}".`);
  const { address } = await serve(dist, Number(port));
  if (Number(port) !== 0 && Number(new URL(address).port || 80) !== Number(port))
    console.error(`Port ${port} is not free.`);
  console.log(`Cluster Playground is at ${address}`);
}

/** @param {string} folder */
function copy(folder) {
  const index = join(folder, 'index.html');
  if (existsSync(index) && !existsSync(join(folder, 'cluster-playground.js')))
    fail(
      `${index} would be overwritten. Name a folder of its own, such as ${join(folder, 'playground')}.`,
    );
  const for_browsers = (/** @type {string} */ path) =>
    !/^types$|\.d\.ts$|\.node\.js$/.test(relative(dist, path));
  cpSync(dist, folder, { recursive: true, filter: for_browsers });
  console.log(`Copied to ${resolve(folder)}`);
}

/**
 * Puts the classic script, and every script that it may load, in place of the page's script tag.
 * @param {string} page
 * @param {string} out
 */
function inline(page, out) {
  // Latin-1 passes every byte through, whatever the page's own encoding.
  const html = readFileSync(page, 'latin1');
  if (!ELEMENT_SCRIPT.test(html))
    fail(`${page} has no <script> whose src is cluster-playground.js.`);
  const scripts = [
    ...['dist/carried', 'dist/lazy'].flatMap((folder) => files_under(folder, /\.js$/)),
    join(dist, 'cluster-playground.classic.js'),
  ].map((path) => readFileSync(path, 'latin1'));
  const notices = readFileSync(join(dist, 'THIRD-PARTY-NOTICES.txt'), 'latin1');
  // Inside a <script>, these would end it or hide its end.
  const code = [...scripts, notices.replace(/^/gm, '// ')]
    .join('\n')
    .replace(/<(!--|\/script)/gi, '\\x3C$1');
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(
    out,
    html.replace(ELEMENT_SCRIPT, () => `<script>${code}\n</script>`),
    'latin1',
  );
  console.log(`Wrote ${resolve(out)}`);
}

try {
  const { values, positionals } = parseArgs({
    options: { port: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
    allowPositionals: true,
  });
  const [command, ...paths] = positionals;
  if (values.help) console.log(USAGE);
  else if (command === undefined) await start(values.port);
  else if (command === 'copy' && paths.length === 1) copy(paths[0]);
  else if (command === 'inline' && paths.length === 2) inline(paths[0], paths[1]);
  else fail(USAGE);
} catch (error) {
  fail(/** @type {Error} */ (error).message);
}
