// Packs the notebook widget (python/) with the last build, into the folder named or else the checkout.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { bundle } from './bundle.mjs';
import { whole_element } from './inline.mjs';
import { dist, fail, root, run } from './shell.mjs';
import { tool } from './toolchain.mjs';

const out = resolve(process.argv[2] ?? root);
const stage = mkdtempSync(join(tmpdir(), 'wheel-'));
process.on('exit', () => rmSync(stage, { recursive: true }));

cpSync(join(root, 'python'), stage, { recursive: true });
for (const path of [
  join(root, 'package.json'),
  join(root, 'LICENSE'),
  join(dist, 'THIRD-PARTY-NOTICES.txt'),
])
  cpSync(path, join(stage, basename(path)));
const folder = join(stage, 'cluster_playground', 'static');
mkdirSync(folder);
writeFileSync(join(folder, 'element.js'), whole_element(), 'latin1');
// This script goes to the page with every widget, so it must not hold the element.
const no_module = (/** @type {string} */ name) => fail(`The widget's script imports ${name}.`);
writeFileSync(join(folder, 'widget.js'), await bundle('notebook/widget.ts', no_module));
run(tool('notebook', 'python'), ['-m', 'hatchling', 'build', '-t', 'wheel', '-d', out], {
  cwd: stage,
});
