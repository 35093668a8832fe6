// What a reader downloads before an English embed shows its result.
import { gzipSync } from 'node:zlib';
import { Playground } from './browser.mjs';
import { page_of, start_host } from './host.mjs';

export const FIRST_LOAD_LIMIT = 750_000;

/**
 * Every response to the page at `path`, gzipped as a server does by default, largest first.
 * `browser` is Playwright's.
 */
export async function first_load(browser, path = '/tag.html') {
  const host = await start_host({
    files: { '/tag.html': page_of('<cluster-playground></cluster-playground>') },
  });
  const page = await browser.newPage({ locale: 'en-GB' });
  await page.goto(host.origin + path);
  await new Playground(page).result();
  await page.close();
  host.close();
  const files = host.sent
    .map(({ path, body }) => ({ path, bytes: gzipSync(body).length }))
    .sort((a, b) => b.bytes - a.bytes);
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  const size = (bytes) => `${Math.round(bytes / 1000)} KB`;
  const largest = files.slice(0, 4).map(({ path, bytes }) => `${path.slice(1)} ${size(bytes)}`);
  return { total, files, summary: `${size(total)} gzipped (${largest.join(', ')})` };
}
