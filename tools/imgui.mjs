// Fetches Dear ImGui's source, which no package manager that we use ships.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync } from 'node:fs';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cache, fail, output } from './shell.mjs';

const TAG = 'v1.92.2b';
const COMMIT = '45acd5e0e82f4c954432533ae9985ff0e1aad6d5';

/** @param {string} folder */
function holds_imgui(folder) {
  const header = join(folder, 'imgui.h');
  return (
    existsSync(header) && /#define IMGUI_VERSION\s+"1\.92\./.test(readFileSync(header, 'utf8'))
  );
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
  return holds_imgui(folder);
}

/** @returns {string} the folder that holds imgui.h */
export function imgui_source() {
  const local = process.env.IMGUI_DIR;
  if (local)
    return holds_imgui(local)
      ? resolve(local)
      : fail(`IMGUI_DIR holds no Dear ImGui 1.92: ${local}`);
  const folder = join(cache, `imgui-${TAG}`);
  if (holds_imgui(folder)) return folder;
  console.error(`Fetching Dear ImGui ${TAG}`);
  mkdirSync(cache, { recursive: true });
  const scratch = mkdtempSync(join(cache, 'fetch-'));
  const fetched = join(scratch, 'imgui');
  const found = from_upstream(fetched) || from_debian(fetched, scratch);
  if (found) renameSync(fetched, folder);
  rmSync(scratch, { recursive: true });
  if (!found)
    fail(
      `Dear ImGui could not be fetched: download ${TAG} from https://github.com/ocornut/imgui and set IMGUI_DIR to its folder`,
    );
  return folder;
}
