// Installs the pinned tools on first use.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { WINDOWS, cache, fail, find_program, find_program_in } from './shell.mjs';
import { npm_command, root, run } from './shell.mjs';

const PACKAGES = {
  compiler: [
    'emscripten=4.0.9',
    'clangxx=21.1.8',
    'cmake=4.4.4',
    'ninja=1.13.2',
    'ccache=4.14',
    'eigen=5.0.1',
    'doctest=2.5.2',
    'fonttools=4.67.0',
  ],
  // Emscripten's package pins Binaryen 117, which lacks options that its optimised links pass.
  binaryen: ['binaryen=121'],
  reference: [
    'python=3.13',
    'scikit-learn=1.9.1',
    'scipy=1.18.1',
    'pandas=3.0.6',
    'openpyxl=3.1.5',
    'pytest=9.1.1',
  ],
  // Apart, so that Numba's demands cannot move the NumPy that scikit-learn is tested with.
  umap: ['python=3.13', 'umap-learn=0.5.12', 'scikit-learn=1.9.1'],
  // From version 22 clang-tidy skips system headers, which makes it three times as fast.
  lint: ['clang-tools=22.1.0'],
  // Builds, lints and tests the widget in python/.
  notebook: [
    'python=3.13',
    'anywidget=0.11.0',
    'ipykernel=7.4.0',
    'jupyterlab=4.6.4',
    'pandas=3.0.6',
    'pandas-stubs=3.0.0.260204',
    'hatchling=1.32.4',
    'pip=26.2.1',
    'mypy=1.20.0',
    'ruff=0.16.9',
  ],
};

/** For the benchmark only (tests/bench/peers.mjs). */
const PEERS = [
  '@robzzson/silhouette@0.0.7',
  '@saehrimnir/druidjs@0.9.0',
  'density-clustering@1.3.0',
  'hdbscan-ts@1.0.17',
  'isolation-forest@0.0.9',
  'libsvm-js@0.2.1',
  'ml-hclust@4.0.0',
  'ml-kmeans@7.0.1',
  'skmeans@0.11.3',
  'wasm-bhtsne@1.2.5',
];
const QUIET_NPM = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];

/** @param {string | Buffer} content */
export function digest(content) {
  return createHash('sha256').update(content).digest('hex').slice(0, 10);
}

/**
 * The folder that holds a set of packages. Its name follows the pins, so new pins install afresh.
 * @param {string} name
 * @param {string[]} pins
 * @param {(folder: string) => void} install
 */
function installed_folder(name, pins, install) {
  const folder = join(cache, `${name}-${digest(pins.join())}`);
  const stamp = join(folder, '.complete');
  if (existsSync(stamp)) return folder;
  console.error(`Installing ${pins.join(' ')}`);
  rmSync(folder, { recursive: true, force: true });
  install(folder);
  writeFileSync(stamp, '');
  return folder;
}

/** @param {keyof typeof PACKAGES} name */
export function prefix(name) {
  return installed_folder(name, PACKAGES[name], (folder) => {
    const manager =
      find_program('micromamba', 'mamba', 'conda') ??
      // Their installers give a shell a function and one of these, and often no program on the PATH.
      process.env.MAMBA_EXE ??
      process.env.CONDA_EXE ??
      fail(
        'micromamba (or mamba, or conda) is needed: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
      );
    const channel = ['--override-channels', '-c', 'conda-forge'];
    run(manager, ['create', '-q', '-y', '-p', folder, ...channel, ...PACKAGES[name]]);
  });
}

/**
 * Where a set of packages has its `bin`, `include` and `lib`.
 * @param {keyof typeof PACKAGES} name
 */
export const library_prefix = (name) => (WINDOWS ? join(prefix(name), 'Library') : prefix(name));

/** @param {keyof typeof PACKAGES} name */
function program_folders(name) {
  const folders = WINDOWS ? ['.', 'Library/bin', 'Scripts', 'bin'] : ['bin'];
  return folders.map((folder) => join(prefix(name), folder));
}

/**
 * The path of a program in a set of packages.
 * @param {keyof typeof PACKAGES} name
 * @param {string} program
 */
export const tool = (name, program) =>
  find_program_in(program_folders(name), [program]) ?? fail(`${prefix(name)} has no ${program}`);

export function peers_folder() {
  return installed_folder('peers', PEERS, (folder) =>
    run(...npm_command('npm', ['install', '--prefix', folder, ...QUIET_NPM, ...PEERS])),
  );
}

export function emscripten_root() {
  return join(library_prefix('compiler'), 'lib', 'emscripten-4.0.9');
}

/** A folder with the header-only libraries alone: the prefix's other headers are for the host. */
export function library_headers() {
  const include = join(library_prefix('compiler'), 'include');
  const folder = join(prefix('compiler'), 'library-headers');
  mkdirSync(folder, { recursive: true });
  for (const [name, source] of [
    ['Eigen', 'eigen3/Eigen'],
    ['doctest', 'doctest'],
  ]) {
    // Windows lets anyone make a junction, but not a symbolic link. Other systems ignore the word.
    if (!existsSync(join(folder, name)))
      symlinkSync(join(include, source), join(folder, name), 'junction');
  }
  return folder;
}

/** @returns {NodeJS.ProcessEnv} */
export function compiler_environment() {
  const compiler = prefix('compiler');
  return {
    ...process.env,
    PATH: [...program_folders('compiler'), process.env.PATH].join(delimiter),
    CONDA_PREFIX: compiler,
    EM_BINARYEN_ROOT: library_prefix('binaryen'),
    // There the package looks for Node in Library/bin, where it is not.
    ...(WINDOWS && { EM_NODE_JS: process.execPath }),
    CCACHE_DIR: join(cache, 'ccache'),
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: '1',
  };
}

/** Checks the prerequisites, and installs the npm packages unless the pinned ones are there. */
export function set_up() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major * 100 + minor < 2019) fail('Node 20.19 or later is needed: https://nodejs.org');
  if (!find_program('git')) fail('git is needed: https://git-scm.com/downloads');
  prefix('compiler');
  const installed = (/** @type {[string, string]} */ [name, version]) => {
    const manifest = join(root, 'node_modules', name, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  };
  const { dependencies, devDependencies } = JSON.parse(
    readFileSync(join(root, 'package.json'), 'utf8'),
  );
  if (Object.entries({ ...dependencies, ...devDependencies }).every(installed)) return;
  run(...npm_command('npm', ['ci', '--include=dev', ...QUIET_NPM]));
}
