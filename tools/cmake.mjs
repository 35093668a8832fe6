// Configures and builds the C++, for WebAssembly or for this machine.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { imgui_source } from './imgui.mjs';
import { root, run } from './shell.mjs';
import { compiler_environment, library_headers } from './toolchain.mjs';

/**
 * @param {'wasm' | 'native'} platform
 * @returns {string} the build folder
 */
export function configure(platform) {
  const folder = join(root, 'build', platform);
  const cmake = ['cmake', '-S', root, '-B', folder, '-G', 'Ninja', '--log-level=WARNING'];
  cmake.push(`-DLIBRARY_HEADERS=${library_headers()}`, '-DCMAKE_CXX_COMPILER_LAUNCHER=ccache');
  const command =
    platform === 'wasm'
      ? ['emcmake', ...cmake, `-DIMGUI_DIR=${imgui_source()}`]
      : [...cmake, '-DCMAKE_CXX_COMPILER=clang++'];
  const stamp = join(folder, 'command.txt');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === command.join(' ')) return folder;
  rmSync(folder, { recursive: true, force: true });
  run(command[0], command.slice(1), { env: compiler_environment() });
  writeFileSync(stamp, command.join(' '));
  return folder;
}

/**
 * @param {'wasm' | 'native'} platform
 * @param {string[]} targets
 * @returns {string} the build folder
 */
export function compile(platform, targets) {
  const folder = configure(platform);
  const jobs = process.env.JOBS ?? String(availableParallelism());
  const quiet = process.stdout.isTTY ? [] : ['--quiet'];
  run('ninja', ['-C', folder, '-j', jobs, ...quiet, ...targets], { env: compiler_environment() });
  return folder;
}
