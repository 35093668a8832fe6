// What the build's helpers find, in a folder that stands for Windows' PATH.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../tools/shell.mjs';

const folder = mkdtempSync(join(tmpdir(), 'tools-'));
after(() => rmSync(folder, { recursive: true }));

function printed(code, variables) {
  const options = { cwd: root, env: { ...process.env, ...variables }, encoding: 'utf8' };
  return execFileSync(process.execPath, ['--input-type=module', '-e', code], options).trim();
}

test('on Windows, a program is found by its .exe', () => {
  for (const name of ['mamba', 'conda.exe']) writeFileSync(join(folder, name), '', { mode: 0o755 });
  const code = `Object.defineProperty(process, 'platform', { value: 'win32' });
    const { find_program } = await import('./tools/shell.mjs');
    console.log(find_program('mamba', 'conda'));`;
  assert.equal(printed(code, { PATH: folder }), join(folder, 'conda.exe'));
});
