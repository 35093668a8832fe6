// What the build's helpers find, in a folder that stands for Windows' PATH and for the cache.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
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

test('a cached Dear ImGui is used only under the name of its own version', () => {
  for (const name of ['imgui-v1.92.2b', 'imgui-v1.92.5']) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, 'imgui.h'), '#define IMGUI_VERSION "1.92.5"');
  }
  const code = "console.log((await import('./tools/imgui.mjs')).imgui_source())";
  const variables = { CLUSTER_PLAYGROUND_CACHE: folder, IMGUI_DIR: '' };
  assert.equal(printed(code, variables), join(folder, 'imgui-v1.92.5'));
});
