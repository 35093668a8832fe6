// A smoke test in Firefox and in WebKit, where they are installed.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { find_program } from '../../tools/shell.mjs';
import { page_of, start_host } from '../support/host.mjs';

const TAG = '<cluster-playground points="0,0 0,1 10,0 10,1" k="2"></cluster-playground>';
const MARGIN = 8;
const CLASSIC = '<script src="cluster-playground.classic.js"></script>';
const NO_WORKERS = `<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">`;
const files = {
  '/strict.html': NO_WORKERS + page_of(TAG),
  '/module.html': page_of(TAG),
  '/classic.html': page_of(CLASSIC + TAG, null),
};
const plain = await start_host({ files });
const sandboxed = await start_host({
  files,
  headers: { 'Content-Security-Policy': 'sandbox allow-scripts' },
});

/** `send` runs a WebDriver command. */
async function smoke(send) {
  const run = (body) =>
    send('ExecuteScript', {
      script: `return (async (element) => { ${body} })(document.querySelector('cluster-playground'))`,
      args: [],
    });
  for (const url of [
    `${plain.origin}/module.html`,
    `${plain.origin}/strict.html`,
    `${sandboxed.origin}/classic.html`,
  ]) {
    await send('Navigate', { url });
    assert.equal(await run('return (await element.finish()).inertia_'), 1);
    const { x, y } = await run('return element.screen_position(5, 0.5)');
    const actions = [
      { type: 'pointerMove', x: Math.round(x + MARGIN), y: Math.round(y + MARGIN) },
      ...['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 })),
    ];
    await send('PerformActions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    const centres = await run(`
      await element.ready;
      element.setAttribute('algorithm', 'mean-shift');
      element.setAttribute('bandwidth', '2');
      return (await element.finish()).cluster_centers_.tolist().map(([x]) => Math.round(x))`);
    assert.deepEqual(centres.sort(), [0, 10, 5]);
    const colours = await run(`
      const canvas = element.shadowRoot.querySelector('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size`);
    assert.ok(colours > 100);
  }
}

async function free_port() {
  const { origin, close } = await start_host();
  close();
  return Number(new URL(origin).port);
}

/** Starts a program for the length of a test, and waits until it listens. */
async function start_driver(t, port, program, ...args) {
  const driver = spawn(program, args, { detached: true, stdio: 'ignore' });
  t.after(() => {
    process.kill(-driver.pid);
    return once(driver, 'exit');
  });
  for (;;) {
    const socket = connect(port, '127.0.0.1');
    if (await once(socket, 'connect').catch(() => false)) return socket.unref();
    await sleep(100, undefined, { signal: t.signal });
  }
}

const firefox = find_program('firefox-esr', 'firefox');
test('Firefox', { skip: !firefox && 'it is not installed', timeout: 120_000 }, async (t) => {
  const [port, profile] = [await free_port(), mkdtempSync(join(tmpdir(), 'firefox-'))];
  writeFileSync(join(profile, 'user.js'), `user_pref("marionette.port", ${port});`);
  const flags = ['--headless', '--marionette', '--profile', profile];
  const socket = await start_driver(t, port, firefox, ...flags);
  t.after(() => rmSync(profile, { recursive: true, maxRetries: 5 }));

  // Marionette frames its JSON as `length:text`. Playwright cannot drive a stock Firefox ESR.
  const chunks = socket.setEncoding('latin1')[Symbol.asyncIterator]();
  async function read() {
    let text = '';
    while (!(text.length - text.indexOf(':') > parseInt(text))) text += (await chunks.next()).value;
    return JSON.parse(text.slice(text.indexOf(':') + 1));
  }
  async function send(command, parameters) {
    const text = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${text.length}:${text}`);
    const [, , error, result] = await read();
    assert.equal(error, null);
    return result?.value;
  }
  await read();
  await send('NewSession', {});
  await smoke(send);
});

const webkit = find_program('xvfb-run') && find_program('WebKitWebDriver');
test('WebKit', { skip: !webkit && 'it is not installed', timeout: 120_000 }, async (t) => {
  const port = await free_port();
  (await start_driver(t, port, 'xvfb-run', '-a', webkit, `--port=${port}`)).end();
  async function post(path, parameters) {
    const request = { method: 'POST', body: JSON.stringify(parameters) };
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, request);
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  }
  const { sessionId } = await post('', { capabilities: {} });
  const paths = { Navigate: 'url', ExecuteScript: 'execute/sync', PerformActions: 'actions' };
  await smoke((command, parameters) => post(`/${sessionId}/${paths[command]}`, parameters));
});
