// Fetches Dear ImGui's source, which no package manager that we use ships.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync } from 'node:fs';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cache, fail, output } from './shell.mjs';

const TAG = 'v1.92.2b';
const COMMIT = '45acd5e0e82f4c954432533ae9985ff0e1aad6d5';

/**
 * The name of a cache folder for this source, if it is a Dear ImGui 1.92. Debian has any of them.
 * @param {string} folder
 */
function true_name(folder) {
  const header = join(folder, 'imgui.h');
  const text = existsSync(header) ? readFileSync(header, 'utf8') : '';
  const version = /#define IMGUI_VERSION\s+"(1\.92\.[^"]+)"/.exec(text)?.[1];
  return version && `imgui-v${version.replaceAll(' ', '-')}`;
}

/** The pinned version if the cache has it, or else another that is what its name says. */
function cached() {
  mkdirSync(cache, { recursive: true });
  const names = [`imgui-${TAG}`, ...readdirSync(cache).sort()];
  const name = names.find((each) => true_name(join(cache, each)) === each);
  return name && join(cache, name);
}

/** @param {string} folder */
function from_upstream(folder) {
  const clone = [
    'clone',
    '--depth=1',
    `--branch=${TAG}`,
    'https://github.com/ocornut/imgui',
    folder,
  ];
  output('git', clone, { timeout: 120_000 });
  return output('git', ['-C', folder, 'rev-parse', 'HEAD'])?.trim() === COMMIT;
}

/**
 * Debian's source package, fetched with private lists so that the system's stay as they are.
 * @param {string} folder
 * @param {string} scratch
 */
function from_debian(folder, scratch) {
  const query = ['indextargets', '--format', '$(REPO_URI)', 'Origin: Debian', 'Label: Debian'];
  const mirror = output('apt-get', query)?.split('\n')[0];
  if (!mirror) return false;
  const keyring = '/usr/share/keyrings/debian-archive-keyring.gpg';
  writeFileSync(
    join(scratch, 'sources.list'),
    `deb-src [signed-by=${keyring}] ${mirror} forky main\n`,
  );
  for (const name of ['parts', 'lists/partial', 'cache'])
    mkdirSync(join(scratch, name), { recursive: true });
  const settings = Object.entries({
    'Dir::Etc::sourcelist': 'sources.list',
    'Dir::Etc::sourceparts': 'parts',
    'Dir::State::Lists': 'lists',
    'Dir::Cache': 'cache',
  }).flatMap(([key, name]) => ['-o', `${key}=${join(scratch, name)}`]);
  output('apt-get', [...settings, 'update']);
  output('apt-get', [...settings, 'source', '--download-only', 'imgui'], { cwd: scratch });
  const archive = readdirSync(scratch).find((name) => name.includes('.orig.tar'));
  if (!archive) return false;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  output('tar', ['xf', join(scratch, archive), '--strip-components=1', '-C', folder]);
  return true;
}

/** @returns {string} the folder that holds imgui.h */
export function imgui_source() {
  const local = process.env.IMGUI_DIR;
  if (local)
    return true_name(local) ? resolve(local) : fail(`IMGUI_DIR holds no Dear ImGui 1.92: ${local}`);
  const known = cached();
  if (known) return known;
  console.error(`Fetching Dear ImGui ${TAG}`);
  const scratch = mkdtempSync(join(cache, 'fetch-'));
  const fetched = join(scratch, 'imgui');
  const name = (from_upstream(fetched) || from_debian(fetched, scratch)) && true_name(fetched);
  if (name) {
    rmSync(join(cache, name), { recursive: true, force: true });
    renameSync(fetched, join(cache, name));
  }
  rmSync(scratch, { recursive: true });
  return (
    cached() ??
    fail(
      `Dear ImGui could not be fetched: download ${TAG} from https://github.com/ocornut/imgui and set IMGUI_DIR to its folder`,
    )
  );
}
