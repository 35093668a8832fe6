// Checks all code, or the files named. --fix formats instead.
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { configure } from './cmake.mjs';
import { fail, files_under, npm_command, path_within, root, run } from './shell.mjs';
import {
  compiler_environment,
  emscripten_root,
  library_prefix,
  set_up,
  tool,
} from './toolchain.mjs';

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
  const compiler = library_prefix('compiler');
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
  const args = /^src\/(ui|bindings|features(?!.*_state\.cpp))\//.test(file)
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
      tool('lint', 'clang-tidy'),
      args,
      { cwd: root, env: compiler_environment() },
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

/** @param {string[]} sources */
function check_python(sources) {
  const settings = 'python/pyproject.toml';
  const ruff = (/** @type {string[]} */ ...args) =>
    run(tool('notebook', 'ruff'), [...args, '-q', '--no-cache', '--config', settings, ...sources]);
  if (flags.fix) return ruff('format');
  ruff('format', '--check');
  ruff('check');
  if (!sources.some((file) => file.startsWith('python/'))) return;
  const mypy = ['-m', 'mypy', '--cache-dir=build/mypy', '--config-file', settings, 'python'];
  run(tool('notebook', 'python'), mypy);
}

set_up();
// A command line on Windows holds 32,767 letters, so the paths are short, and C++ goes in batches.
const BATCH = 300;
const files = (
  positionals.length
    ? positionals.map((file) => resolve(file))
    : ['src', 'web', 'lessons', 'python', 'tests', 'tools'].flatMap((folder) =>
        files_under(folder, /\.([ch]pp|ts|mjs|py)$/),
      )
).map((path) => path_within(root, path));
const cpp = files.filter((file) => /\.[ch]pp$/.test(file));
const scripts = files.filter((file) => /\.(ts|mjs)$/.test(file));
const python = files.filter((file) => file.endsWith('.py'));

for (let at = 0; at < cpp.length; at += BATCH)
  run(tool('lint', 'clang-format'), [
    ...(flags.fix ? ['-i'] : ['--dry-run', '--Werror']),
    ...cpp.slice(at, at + BATCH),
  ]);
if (scripts.length)
  run(
    ...npm_command('prettier', ['--log-level=warn', flags.fix ? '--write' : '--check', ...scripts]),
  );
if (python.length) check_python(python);
if (!flags.fix) {
  if (scripts.length) run(...npm_command('eslint', ['--max-warnings=0', ...scripts]));
  if (!positionals.length) run(...npm_command('tsc', ['-p', '.']));
  if (cpp.length) await tidy_all(cpp.filter((file) => file.endsWith('.cpp')));
}
