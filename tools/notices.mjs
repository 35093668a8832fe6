// Writes the licences of everything that dist/ contains.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { imgui_source } from './imgui.mjs';
import { write } from './output.mjs';
import { files_under, root } from './shell.mjs';
import { emscripten_root } from './toolchain.mjs';

/** @param {string[]} path */
const read = (...path) => readFileSync(join(...path), 'utf8').trim();

export function notices_text() {
  const system = join(emscripten_root(), 'system/lib');
  const notices = {
    'Cluster Playground': read(root, 'LICENSE'),
    'Dear ImGui (with stb_truetype and stb_rect_pack, which are in the public domain)': read(
      imgui_source(),
      'LICENSE.txt',
    ),
    Eigen:
      'Eigen 5.0.1 is used unmodified, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).\nIts source is at https://gitlab.com/libeigen/eigen.',
    Emscripten: read(emscripten_root(), 'LICENSE'),
    'musl libc': read(system, 'libc/musl/COPYRIGHT'),
    'LLVM libc++, libc++abi, libunwind and compiler-rt': read(system, 'libcxx/LICENSE.TXT'),
    'Pretendard (fonts/ and lessons/fonts/ hold subsets of it, renamed PlaygroundSans)': read(
      root,
      'node_modules/pretendard/dist/LICENSE.txt',
    ),
    'KaTeX (the style and fonts of the formulas in lessons/)': read(
      root,
      'node_modules/katex/LICENSE',
    ),
    omggif: read(root, 'node_modules/omggif/omggif.js')
      .split('\n//\n// omggif')[0]
      .replace(/^\/\/ ?/gm, ''),
    'Papa Parse': read(root, 'node_modules/papaparse/LICENSE'),
    ...Object.fromEntries(
      [
        '@e965/xlsx',
        '@exodus/bytes',
        'chardetng-wasm',
        'crc-32',
        'fflate',
        'fzstd',
        'hucre',
        'hyparquet',
        'hyparquet-compressors',
        'hysnappy',
        'npyjs',
      ].map((name) => [name, read(root, 'node_modules', name, 'LICENSE')]),
    ),
    'Data sets': files_under('src', /CREDITS\.md$/)
      .map((file) => read(file))
      .join('\n\n'),
  };
  const rule = '='.repeat(80);
  const text = Object.entries(notices).map(
    ([name, licence]) => `${rule}\n${name}\n${rule}\n\n${licence}\n`,
  );
  return text.join('\n');
}

export const write_notices = () => write('THIRD-PARTY-NOTICES.txt', notices_text());
