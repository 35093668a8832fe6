// Checks all code, or the files named. --fix formats instead.
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { configure } from './cmake.mjs';
import { fail, files_under, npm_program, run } from './shell.mjs';
import { compiler_environment, emscripten_root, prefix, set_up } from './toolchain.mjs';

const { values: flags, positionals } = parseArgs({
  options: { fix: { type: 'boolean' } },
  allowPositionals: true,
});

/**
 * Runs clang-tidy on a file with the flags that build it.
 * @param {string} file
 * @returns {Promise<boolean>} whether it passed
 */
function tidy(file) {
  const compiler = prefix('compiler');
  const sysroot = join(emscripten_root(), 'cache', 'sysroot');
  const extra = [
    '--target=wasm32-unknown-emscripten',
    `--sysroot=${sysroot}`,
    `-isystem${join(sysroot, 'include', 'c++', 'v1')}`,
    `-isystem${join(sysroot, 'include', 'compat')}`,
    '-Wno-unknown-warning-option',
    '-Wno-unused-command-line-argument',
    '-D__SSE__',
    '-D__SSE2__',
  ];
  const args = /\/src\/(ui|bindings|features(?!.*_state\.cpp))\//.test(file)
    ? ['-p', configure('wasm'), ...extra.map((flag) => `--extra-arg-before=${flag}`)]
    : ['-p', configure('native')];
  // Eigen's intrinsics come from the compiler's headers, which are not those of this clang-tidy.
  args.push(
    '--quiet',
    '--extra-arg=-DEIGEN_DONT_VECTORIZE',
    `--extra-arg=-resource-dir=${join(compiler, 'lib', 'clang', '21')}`,
    file,
  );
  return new Promise((done) => {
    execFile(
      join(prefix('lint'), 'bin', 'clang-tidy'),
      args,
      { env: compiler_environment() },
      (error, out, log) => {
        if (error) console.error(out || log);
        done(!error);
      },
    );
  });
}

/** @param {string[]} sources */
async function tidy_all(sources) {
  // Brings the lists of compile commands up to date with added files.
  for (const platform of /** @type {const} */ (['native', 'wasm'])) {
    run('ninja', ['-C', configure(platform), '--quiet', 'build.ninja'], {
      env: compiler_environment(),
    });
  }
  const queue = [...sources];
  let passed = true;
  const work = async () => {
    for (let file; (file = queue.pop());) passed = (await tidy(file)) && passed;
  };
  await Promise.all(
    Array.from({ length: Number(process.env.JOBS ?? availableParallelism()) }, work),
  );
  if (!passed) fail('clang-tidy found faults');
}

set_up();
const files = positionals.length
  ? positionals.map((file) => resolve(file))
  : ['src', 'web', 'lessons', 'tests', 'tools'].flatMap((folder) =>
      files_under(folder, /\.([ch]pp|ts|mjs)$/),
    );
const cpp = files.filter((file) => /\.[ch]pp$/.test(file));
const scripts = files.filter((file) => /\.(ts|mjs)$/.test(file));

if (cpp.length)
  run(join(prefix('lint'), 'bin', 'clang-format'), [
    ...(flags.fix ? ['-i'] : ['--dry-run', '--Werror']),
    ...cpp,
  ]);
if (scripts.length)
  run(npm_program('prettier'), ['--log-level=warn', flags.fix ? '--write' : '--check', ...scripts]);
if (!flags.fix) {
  if (scripts.length) run(npm_program('eslint'), ['--max-warnings=0', ...scripts]);
  if (!positionals.length) run(npm_program('tsc'), ['-p', '.']);
  await tidy_all(cpp.filter((file) => file.endsWith('.cpp')));
}
