// The wheel's widget in JupyterLab, used by pointer and keys. The assertions on results are in Python.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../tools/shell.mjs';
import { start_browser } from '../support/browser.mjs';
import { install_wheel, start_jupyter } from '../support/jupyter.mjs';
import { snippets } from '../support/manual.mjs';
import { eventually } from '../support/sharing.mjs';

const installed = install_wheel();
const site = await start_browser();
const { notebook, close } = await start_jupyter(site.browser, installed);
const { page } = notebook;
after(async () => {
  await close();
  await site.close();
  installed.remove();
});

// A reader's edit reaches the kernel in its own time, so `until` waits for the state that it leads to.
await notebook.run(`
  import asyncio, time, unittest
  import numpy as np, pandas as pd
  from numpy.testing import assert_array_equal as equal
  from cluster_playground import LEFT_OUT, NotReadyError, Playground, PlaygroundError

  raises = unittest.TestCase().assertRaisesRegex
  PAIRS = [[0, 0], [0, 1], [10, 0], [10, 1]]

  async def until(holds):
      deadline = time.monotonic() + 100
      while time.monotonic() < deadline:
          try:
              if holds(): return
          except NotReadyError:
              pass
          await asyncio.sleep(0.02)
      raise TimeoutError(w._report)

  def answered(w): return w.ready(100)`);

async function reload() {
  await notebook.command('docmanager:save');
  await notebook.open();
  return notebook.playground();
}

test('the wheel has the package’s version, and its Python refuses bad input at once', () => {
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  assert.equal(installed.wheel, `cluster_playground-${version}-py3-none-any.whl`);
  const script = join(root, 'tests/notebook/without_browser.py');
  const { status, stderr } = spawnSync(installed.python, [script], installed.options);
  assert.equal(status, 0, String(stderr));
});

test('ten widgets take one copy of the element, and share its workers', async () => {
  await notebook.cell(`
    sent = []
    class Counted(Playground):
        def send(self, content, buffers=None):
            sent.append(content["type"])
            super().send(content, buffers)
    ten = [Counted(np.arange(20.0), k=k, height=200) for k in range(1, 11)]
    display(*ten)`);
  await notebook.run(`
    equal([len(set((await answered(each)).labels_)) for each in ten], range(1, 11))
    equal(sent, ["element"])`);
  assert.equal(await page.locator('cluster-playground').count(), 10);
  await eventually(() => page.workers().length <= 2);
  await notebook.run('for each in ten: each.close()');
  await page.locator('cluster-playground').first().waitFor({ state: 'detached' });
});

test('points that a class draws come back, and outlast a reload of the page', async () => {
  const drawn = await notebook.show('w = Playground(k=2, x_range=(0, 10), y_range=(0, 6)); w');
  await notebook.run(`
    equal((await answered(w)).points.shape, (0, 2))
    with raises(PlaygroundError, "point"): w.labels_`);
  for (const x of [1, 2, 8, 9]) await drawn.click(await drawn.place(x, 3));
  await drawn.drag(await drawn.place(9, 3), await drawn.place(9, 5));
  const points = JSON.stringify(await drawn.points());
  await notebook.run(`
    await until(lambda: w.points.tolist() == ${points})
    np.testing.assert_allclose(w.points, [[1, 3], [2, 3], [8, 3], [9, 5]], atol=0.1)
    a, b, c, d = w.labels_
    assert a == b != c == d
    w.k = 4
    await answered(w)
    updates = w.updates`);

  const again = await reload();
  await notebook.run(`
    await until(lambda: w.updates > updates and len(set(w.labels_)) == 4)
    equal(w.points, ${points})`);
  assert.equal(JSON.stringify(await again.points()), points);
});

test('a parameter moves its control, the control moves the parameter, and no result is stale', async () => {
  const shown = await notebook.show(
    'w = Playground(PAIRS, algorithm="dbscan", eps=2, min_samples=2); w',
  );
  await notebook.run(`
    equal((await answered(w)).labels_, [0, 0, 1, 1])
    with w._lock:  # The browser's answer has to wait for this lock.
        w.eps = 0.5
        with raises(NotReadyError, "no result"): w.labels_
        assert w.eps == 0.5
    equal((await answered(w)).labels_, [-1] * 4)`);
  assert.equal(Number(await shown.value('eps')), 0.5);

  // In JupyterLab, these digits would make the cell a heading, and `dd` delete it.
  await shown.type('eps', '12');
  await notebook.run('await until(lambda: w.eps == 12 and list(w.labels_) == [0] * 4)');
  await shown.widget('eps').focus();
  for (const key of ['d', 'd', 'm']) await page.keyboard.press(key);
  await shown.drag(await shown.at('eps', 0.9), await shown.at('eps', 0.4));
  const eps = await shown.element.evaluate((element) => element.settings.eps);
  await notebook.run(`
    await until(lambda: w.eps == ${eps} < 12)
    w.eps = 0.5
    equal((await answered(w)).labels_, [-1] * 4)
    w.eps = -1
    with raises(PlaygroundError, "eps"): (await answered(w)).labels_
    assert w.eps == 0.5
    w.set_params(epsilon=1)
    with raises(PlaygroundError, "epsilon"): (await answered(w)).labels_
    del w.epsilon
    w.set_params(algorithm="gaussian-mixture", k=2)
    a, b, c, d = (await answered(w)).labels_
    assert a == b != c == d and w.k == 2 and w.get_params()["covariance_type"] == "full"`);
});

test('results follow a DataFrame’s index through gaps, erased rows and added points', async () => {
  const shown = await notebook.show(`
    df = pd.DataFrame(
        {
            "mass (g)": [0.1, np.nan, 1 / 3, 10, 10, 9, np.nan],
            "키": pd.array([0, 5, 1, 0, 1, 4, None], dtype="Int64"),
            "note": ['a "b"', "line\\nbreak", "tab\\t", None, "x,y", "z", None],
        },
        index=[70, 60, 50, 40, 30, 20, 10],
    )
    w = Playground(df, algorithm="dbscan", eps=2, min_samples=2, scale="none")
    w`);
  await notebook.run(`
    equal((await answered(w)).labels_, [0, LEFT_OUT, 0, 1, 1, -1, LEFT_OUT])
    equal(w.points[[0, 2]], [[0.1, 0], [1 / 3, 1]])
    assert np.isnan(w.points[1]).all() and w.feature_names_[1] == "키"`);
  await shown.click(await shown.place(8, 4));
  await shown.click('tool.erase');
  await shown.click(await shown.place(0.1, 0));
  await notebook.run(`
    await until(lambda: list(w.labels_) == [LEFT_OUT, LEFT_OUT, -1, 0, 0, 1, LEFT_OUT, 1])
    clusters = w.to_frame()["cluster"]
    assert clusters.index.equals(df.index)
    assert clusters.dropna().to_dict() == {50: -1, 40: 0, 30: 0, 20: 1}
    w.selection = [1, 3, 7]
    equal((await answered(w)).selection, [3, 7])
    assert list(df.index[w.to_frame()["selected"]]) == [40]`);
  assert.deepEqual(await shown.element.evaluate((element) => [...element.selection]), [1, 4]);

  await notebook.run(`
    w.points = pd.DataFrame(PAIRS, index=list("abcd"), dtype=float)
    assert (await answered(w)).to_frame()["cluster"].to_dict() == {"a": 0, "b": 0, "c": 1, "d": 1}`);
  assert.deepEqual(await shown.element.evaluate((element) => element.state.names), [...'abcd']);
  // Undo brings back the earlier DataFrame, whose rows are not this one's.
  await shown.click('undo');
  await notebook.run('await until(lambda: list(w.labels_) == [LEFT_OUT] * 4 + [-1, 0, 0, 1, 1])');
});

test('a widget that is displayed twice has one element, which a button moves', async () => {
  await notebook.show('w = Playground(PAIRS, k=2, height=250); w');
  await notebook.show('w', { keep: true });
  const first = page.locator('.jp-CodeCell').first();
  await first.getByRole('button', { name: 'Show it here' }).click();
  await first.locator('cluster-playground').waitFor();
  assert.equal(await page.locator('cluster-playground').count(), 1);
  await notebook.run('w.k = 4; assert len(set((await answered(w)).labels_)) == 4');
});

test('widgets in a row share its width, and a built-in table names its features', async () => {
  const shown = await notebook.show(`
    import ipywidgets
    w = Playground(data="iris")
    ipywidgets.HBox([Playground(), w])`);
  assert.ok((await shown.element.boundingBox()).width > 300);
  await notebook.run('assert "sepal length" in (await answered(w)).feature_names_[0].lower()');
});

test('an exercise’s grade comes back', async () => {
  const shown = await notebook.show(`
    w = Playground(PAIRS, exercise="goal", goal="noise<=0", algorithm="dbscan", eps=0.5,
                   min_samples=2, controls=["eps"])
    w`);
  await notebook.run(
    'assert (await answered(w)).grade == {"score": 0, "max": 1, "attempts": 0, "done": False}, w.grade',
  );
  await shown.type('eps', '2');
  await shown.click('goal.check');
  await notebook.run('await until(lambda: w.grade["done"]); assert w.grade["score"] == 1');
});

test('a notebook that is run from top to bottom can await each result', async () => {
  await notebook.run_all([
    'w = Playground(PAIRS, k=2); w',
    'first = (await answered(w)).labels_; w.k = 4',
    'second = (await answered(w)).labels_',
    'counts = len(set(first)), len(set(second))',
  ]);
  await notebook.run('equal(counts, (2, 4))');
});

test('100,000 rows go there and back exactly, in more bytes than one message may hold', async () => {
  await notebook.show(`
    X = np.random.default_rng(0).normal(size=(100_000, 14))
    X[50_000:] += 20
    w = Playground(X, k=2, view="columns")
    w`);
  await notebook.run(`
    equal((await answered(w)).points, X)
    equal(w.labels_ == w.labels_[0], np.arange(100_000) < 50_000)
    w.close()`);
});

test('edits of a large DataFrame outlast a reload, and a slider sends no points', async () => {
  const shown = await notebook.show(`
    sent = []
    class Counted(Playground):
        def _receive(self, widget, message, buffers):
            sent.append(message.get("name"))
            super()._receive(widget, message, buffers)
    X = np.random.default_rng(0).uniform(size=(40_000, 3))
    X[20_000:, 0] += 9
    X[7] = 5, 1, 0
    df = pd.DataFrame(X, index=[f"행 {row}" for row in range(len(X))])
    w = Counted(df, k=2, n_init=1, scale="none", view="columns")
    w`);
  await notebook.run('await answered(w)');
  await shown.click('tool.erase');
  await shown.click(await shown.place(5, 1));
  await notebook.run(`
    await until(lambda: w.labels_[7] == LEFT_OUT)
    sent.clear()`);
  await shown.type('n-clusters', '3');
  await notebook.run(`
    await until(lambda: w.k == 3)
    equal(sorted(set(sent) - {None}), ["labels", "outline"])
    labels, points, earlier = w.labels_, w.points, set(w._pages)`);
  const digest = ({ element }) =>
    element.evaluate(async ({ state }) => {
      const bytes = new TextEncoder().encode(JSON.stringify(state));
      return new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)).join();
    });
  const before = await digest(shown);

  const again = await reload();
  await notebook.run(`
    await until(lambda: any(w._pages[page].arrays for page in set(w._pages) - earlier))
    await answered(w)
    equal(w.labels_, labels)
    equal(w.points, points)`);
  assert.equal(await digest(again), before);
  await again.click('reset');
  await notebook.run('await until(lambda: w.k == 2 and np.array_equal(w.points, X)); w.close()');
});

test('a file is read by the kernel, and a lasso’s rows come back', async () => {
  writeFileSync(join(installed.options.cwd, '표 #1.csv'), 'x;y\n0;0\n0,5;1\n10;0\n10;1\n');
  const shown = await notebook.show('w = Playground("표 #1.csv", k=2, scale="none"); w');
  await notebook.run('equal((await answered(w)).points[1], [0.5, 1]); equal(w.selection, [])');
  await shown.click('tool.select');
  await page.mouse.move(...(await shown.place(8, -0.5)));
  await page.mouse.down();
  for (const corner of [
    [10.2, -0.5],
    [10.2, 1.5],
    [8, 1.5],
  ]) {
    await shown.ready();
    await page.mouse.move(...(await shown.place(...corner)));
  }
  await shown.ready();
  await page.mouse.up();
  await notebook.run('await until(lambda: list(w.selection) == [2, 3])');
});

// They go on from each other. `answered` stands for a reader who looks before running the next.
test('the manual’s cells give what they say', async () => {
  assert.ok(snippets('cell').length > 0);
  for (const { code } of snippets('cell')) {
    await notebook.cell(code.replace(/^(.+?) +# => (.+)$/gm, 'np.testing.assert_equal($1, $2)'), {
      keep: true,
    });
    await notebook.run('await answered(w)');
  }
});

test('nothing came from any host, and no file from Jupyter’s', () => {
  const { origin } = new URL(notebook.address);
  const foreign = (address) =>
    !/^(blob|data):/.test(address) &&
    (!address.startsWith(origin) || /\.wasm|\/lazy\/|\/carried\//.test(address));
  assert.deepEqual(notebook.requests.filter(foreign), []);
});
