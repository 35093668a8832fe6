// Configures and builds the C++, for WebAssembly or for this machine.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { imgui_source } from './imgui.mjs';
import { WINDOWS, root, run, with_slashes } from './shell.mjs';
import { compiler_environment, emscripten_root, library_headers, tool } from './toolchain.mjs';

/**
 * @param {'wasm' | 'native'} platform
 * @returns {string} the build folder
 */
export function configure(platform) {
  const folder = join(root, 'build', platform);
  const cmake = ['cmake', '-S', root, '-B', folder, '-G', 'Ninja', '--log-level=WARNING'];
  cmake.push(`-DLIBRARY_HEADERS=${with_slashes(library_headers())}`);
  // On Windows the compiler is a batch file.
  if (!WINDOWS) cmake.push('-DCMAKE_CXX_COMPILER_LAUNCHER=ccache');
  const command =
    platform === 'wasm'
      ? ['emcmake', ...cmake, `-DIMGUI_DIR=${with_slashes(imgui_source())}`]
      : [...cmake, '-DCMAKE_CXX_COMPILER=clang++'];
  const stamp = join(folder, 'command.txt');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === command.join(' ')) return folder;
  rmSync(folder, { recursive: true, force: true });
  const [program, ...args] = command;
  const env = compiler_environment();
  if (program === 'cmake') run(program, args, { env });
  else
    run(tool('compiler', 'python'), [join(emscripten_root(), `${program}.py`), ...args], { env });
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
