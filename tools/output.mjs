import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dist } from './shell.mjs';

/**
 * @param {string} name its path in dist/
 * @param {string | Uint8Array} content
 */
export function write(name, content) {
  mkdirSync(dirname(join(dist, name)), { recursive: true });
  writeFileSync(join(dist, name), content);
}
