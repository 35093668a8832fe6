// Paths and child processes, for the other build helpers.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const WINDOWS = process.platform === 'win32';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const dist = join(root, 'dist');

/** Toolchains live outside the checkout, so that every clone shares them. */
export const cache =
  process.env.CLUSTER_PLAYGROUND_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'cluster-playground');

/**
 * A path as patterns, addresses and CMake want it. Windows takes this form too.
 * @param {string} path
 */
export const with_slashes = (path) => path.split(sep).join('/');

/**
 * @param {string} folder
 * @param {string} path
 */
export const path_within = (folder, path) => with_slashes(relative(folder, path));

// On Windows, `npm` and the commands in node_modules/.bin are batch files, which need a shell.
const SCRIPTS = {
  eslint: 'eslint/bin/eslint.js',
  prettier: 'prettier/bin/prettier.cjs',
  tsc: 'typescript/bin/tsc',
};

/**
 * The program and the arguments that run npm, or the command of one of its packages.
 * @param {'npm' | keyof typeof SCRIPTS} name
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export function npm_command(name, args) {
  const node = process.execPath;
  if (name !== 'npm') return [node, [join(root, 'node_modules', SCRIPTS[name]), ...args]];
  if (!WINDOWS) return ['npm', args];
  return [node, [join(dirname(node), 'node_modules/npm/bin/npm-cli.js'), ...args]];
}

/**
 * @param {string} line
 * @returns {never}
 */
export function fail(line) {
  console.error(line);
  process.exit(1);
}

/**
 * Runs a program with its output shown, and stops the build if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) fail(`${program} failed${error ? `: ${error.message}` : ''}`);
}

/**
 * What a program prints, or null if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {string | null}
 */
export function output(program, args, options) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, ...options });
  return status === 0 ? String(stdout) : null;
}

/**
 * The first of these programs that is on the PATH.
 * @param {string[]} names
 */
export const find_program = (...names) =>
  find_program_in((process.env.PATH ?? '').split(delimiter), names);

/**
 * @param {string[]} folders
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function find_program_in(folders, names) {
  return names
    .flatMap((name) => folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/**
 * Files under a folder of the checkout whose path matches, sorted, and `with_slashes`.
 * @param {string} folder
 * @param {RegExp} pattern
 * @returns {string[]}
 */
export function files_under(folder, pattern) {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .map((name) => with_slashes(join(root, folder, name)))
    .filter((path) => pattern.test(path))
    .sort();
}
