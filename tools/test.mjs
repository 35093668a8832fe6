// Builds, then runs every test. `unit [doctest's arguments]` runs the native tests alone.
import { join } from 'node:path';
import { compile } from './cmake.mjs';
import { files_under, run } from './shell.mjs';
import { prefix, set_up } from './toolchain.mjs';

const [only, ...rest] = process.argv.slice(2);

set_up();
run(join(compile('native', ['unit']), 'unit'), rest);
if (only !== 'unit') {
  run(process.execPath, ['tools/build.mjs']);
  prefix('reference');
  prefix('umap');
  prefix('notebook');
  run(process.execPath, [
    '--test',
    '--test-reporter=spec',
    '--test-concurrency=2',
    ...files_under('tests', /\.test\.mjs$/),
  ]);
}
