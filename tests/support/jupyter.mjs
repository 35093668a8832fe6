// JupyterLab on loopback, with the wheel installed in a folder outside the checkout.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { root } from '../../tools/shell.mjs';
import { tool } from '../../tools/toolchain.mjs';
import { Playground } from './browser.mjs';

const NOTEBOOK = {
  cells: [],
  metadata: { kernelspec: { name: 'python3', display_name: 'Python 3' } },
  nbformat: 4,
  nbformat_minor: 5,
};

/** Builds and installs the wheel. `options` run a program that has it, in a folder of notebooks. */
export function install_wheel() {
  const folder = mkdtempSync(join(tmpdir(), 'notebook-'));
  const [site, cwd] = [join(folder, 'site'), join(folder, 'work')];
  const python = tool('notebook', 'python');
  execFileSync(process.execPath, [join(root, 'tools/wheel.mjs'), folder], { stdio: 'pipe' });
  const [wheel] = readdirSync(folder);
  const pip = ['-m', 'pip', 'install', '--no-index', '--no-deps', '--target', site];
  execFileSync(python, [...pip, join(folder, wheel)], { stdio: 'pipe' });
  mkdirSync(cwd);
  const homes = ['IPYTHONDIR', 'JUPYTER_CONFIG_DIR', 'JUPYTER_DATA_DIR', 'JUPYTER_RUNTIME_DIR'];
  const env = {
    ...process.env,
    ...Object.fromEntries(homes.map((name) => [name, join(folder, name)])),
    PYTHONPATH: site,
    PYTHONUTF8: '1',
    OPENBLAS_NUM_THREADS: '1',
  };
  const remove = () => rmSync(folder, { recursive: true, maxRetries: 5 });
  return { wheel, python, options: { cwd, env }, remove };
}

/** `browser` is Playwright's, and the other is from `install_wheel`. */
export async function start_jupyter(browser, { python, options }) {
  const write = (path, content) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(content));
  };
  write(join(options.cwd, 'test.ipynb'), NOTEBOOK);
  const settings = join(options.env.JUPYTER_CONFIG_DIR, 'lab/user-settings/@jupyterlab');
  write(join(settings, 'apputils-extension/notification.jupyterlab-settings'), {
    fetchNews: 'false',
    checkForUpdates: false,
  });
  const flags = [
    '--no-browser',
    '--ip=127.0.0.1',
    '--expose-app-in-browser',
    '--LabApp.extension_manager=readonly',
    '--ServerApp.jpserver_extensions=jupyter_lsp=False',
    ...(process.getuid?.() === 0 ? ['--allow-root'] : []),
  ];
  const server = spawn(python, ['-m', 'jupyterlab', ...flags], options);
  const ended = once(server, 'exit');
  const log = [];
  const address = await new Promise((resolve, reject) => {
    createInterface(server.stderr).on('line', (line) => {
      log.push(line);
      const found = /http:\/\/127\.0\.0\.1:\d+\/lab\?token=[\w-]+/.exec(line);
      if (found) resolve(new URL(found[0]));
    });
    ended.then(() => reject(new Error(log.join('\n'))));
  });

  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, locale: 'en-GB' });
  page.setDefaultTimeout(120_000);
  const notebook = new Notebook(page, `${address.origin}/lab/tree/test.ipynb${address.search}`);
  const close = async () => {
    await page.close();
    server.kill();
    await ended;
  };
  await notebook.open().catch((error) => close().then(() => Promise.reject(error)));
  return { notebook, close };
}

class Notebook {
  /** Every address that the page has asked for. */
  requests = [];

  constructor(page, address) {
    this.page = page;
    this.address = address;
    page.on('request', (request) => this.requests.push(request.url()));
    page.on('dialog', (dialog) => dialog.accept());
  }

  async open() {
    await this.page.goto(this.address);
    await this.page.waitForFunction(
      () => window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle',
    );
    await this.page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
  }

  command(name, options) {
    return this.page.evaluate(
      async (args) => void (await window.jupyterapp.commands.execute(...args)),
      [name, options],
    );
  }

  /** Runs code in a cell that takes the place of all others, or with `keep` follows them. */
  async cell(code, { keep = false } = {}) {
    const error = await this.page.evaluate(
      async ([source, keep]) => {
        const { shell, commands } = window.jupyterapp;
        const { content } = shell.currentWidget;
        const { sharedModel } = content.model;
        const before = sharedModel.cells.length;
        const cell = sharedModel.addCell({
          cell_type: 'code',
          source,
          metadata: { trusted: true },
        });
        if (!keep) sharedModel.deleteCellRange(0, before);
        content.activeCellIndex = sharedModel.cells.length - 1;
        content.deselectAll();
        await commands.execute('notebook:run-cell');
        return cell.getOutputs().find(({ output_type }) => output_type === 'error');
      },
      [dedented(code), keep],
    );
    if (error) throw new Error(error.traceback.join('\n'));
  }

  /** Puts these cells in the place of all others, and chooses Run All Cells. */
  async run_all(sources) {
    await this.page.evaluate((all) => {
      const { sharedModel } = window.jupyterapp.shell.currentWidget.content.model;
      const cells = all.map((source) => ({ cell_type: 'code', source }));
      sharedModel.insertCells(0, cells);
      sharedModel.deleteCellRange(cells.length, sharedModel.cells.length);
    }, sources);
    await this.command('notebook:run-all-cells');
  }

  /** Like `cell`, for one that displays a playground, which is then brought into sight. */
  async show(code, options) {
    await this.cell(code, options);
    return this.playground();
  }

  async playground() {
    const playground = new Playground(this.page);
    playground.element = this.page
      .locator('.jp-CodeCell')
      .last()
      .locator('cluster-playground')
      .last();
    await playground.ready();
    await playground.element.scrollIntoViewIfNeeded();
    // It resolves to the position only when that has stopped changing.
    await playground.element.hover();
    await playground.ready();
    return playground;
  }

  /** Runs code in the kernel, and rejects if it raises. */
  async run(code) {
    const reply = await this.page.evaluate(async (code) => {
      const { kernel } = window.jupyterapp.shell.currentWidget.sessionContext.session;
      return (await kernel.requestExecute({ code, stop_on_error: false }).done).content;
    }, dedented(code));
    if (reply.status !== 'ok') throw new Error(reply.traceback.join('\n'));
  }
}

function dedented(code) {
  const indent = /^\n( *)/.exec(code)?.[1] ?? '';
  return code.replaceAll(`\n${indent}`, '\n').trim();
}
