// Paths and child processes, for the other build helpers.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const dist = join(root, 'dist');

/** Toolchains live outside the checkout, so that every clone shares them. */
export const cache =
  process.env.CLUSTER_PLAYGROUND_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'cluster-playground');

/** @param {string} program */
export const npm_program = (program) => join(root, 'node_modules', '.bin', program);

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
 * @returns {string | undefined}
 */
export function find_program(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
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
 * Files under a folder of the checkout whose path matches, sorted.
 * @param {string} folder
 * @param {RegExp} pattern
 * @returns {string[]}
 */
export function files_under(folder, pattern) {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .map((name) => join(root, folder, name))
    .filter((path) => pattern.test(path))
    .sort();
}
