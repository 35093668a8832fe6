// A table of embeddings, from its first view to its clusters.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { embeddings } from '../support/embeddings.mjs';
import { ml, same } from '../support/library.mjs';
import { npy_file } from '../support/npy.mjs';
import { python_with_umap } from '../support/reference.mjs';
import { set_state, state } from '../support/sharing.mjs';
import { choose_file, read_in, use_table } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(browser.close);
const page = await browser.open({ reducedMotion: 'reduce' });

const { X, y } = embeddings(240, 64, 4);
X.data = Float32Array.from(X.data);
const BUTTON = 'cluster-map';

async function choose(name, contents) {
  await set_state(page, {});
  await page.click('table.open');
  await choose_file(page, 'table.choose', name, contents);
}

async function open_array(data, shape = X.shape) {
  await choose('vectors.npy', npy_file(data, shape));
  await use_table(page);
}

test('embeddings open in UMAP, and one click clusters its picture with HDBSCAN', async () => {
  await open_array(X.data);
  assert.match(await page.text('pipeline'), /UMAP/);
  await page.click(BUTTON);
  const { labels_ } = await page.result();
  assert.equal(ml.adjusted_rand_score(y, labels_), 1);
  const map = new ml.UMAP({ metric: 'cosine', random_state: 0 }).fit_transform(X);
  same(labels_, new ml.HDBSCAN({ min_cluster_size: 12, min_samples: 5 }).fit_predict(map));
  assert.equal(await page.widget(BUTTON).count(), 0);

  const saved = await state(page);
  assert.deepEqual(
    ['algorithm', 'reduce', 'reduce-metric', 'cluster-on'].map((name) => saved[name]),
    ['hdbscan', 'umap', 'cosine', 'reduced'],
  );
  await page.click('undo');
  assert.equal((await page.result()).cluster_centers_[0].length, 64);
  assert.equal(await page.widget(BUTTON).count(), 1);
});

test('a column of vectors beside a text is a table of embeddings', async () => {
  const lines = Array.from(y, (_, i) => `note ${i},"[${X.data.subarray(64 * i, 64 * i + 20)}]"`);
  await choose('notes.csv', Buffer.from(`text,embedding\n${lines.join('\n')}\n`));
  await use_table(page);
  assert.match(await page.text('pipeline'), /UMAP/);
});

test('counts, few rows and rows without a direction open in PCA', async () => {
  for (const [data, shape] of [
    [X.data.map((x) => Math.round(Math.abs(50 * x)))],
    [X.data.slice(0, 20 * 64), [20, 64]],
    [X.data.slice().fill(0, 64 * 101, 64 * 102)],
  ]) {
    await open_array(data, shape);
    assert.match(await page.text('pipeline'), /PCA/);
    assert.equal(await page.widget(BUTTON).count(), 0);
  }
});

test('an array that is too large for cells says so in its preview', async () => {
  await choose('large.npy', npy_file(new Uint8Array(65_200 * 384), [65_200, 384]));
  await read_in(page);
  assert.match(await page.text('table.status'), /65,200 rows, 384 features/);
  assert.match(await page.widget('dialog').textContent(), /taken as it is/);
  await page.click('table.cancel');
});

test('the Python export runs in umap-learn', async () => {
  await set_state(page, {
    ...{ data: 'blobs', 'n-samples': 45, 'data-n-features': 5, k: 3 },
    ...{ reduce: 'umap', 'reduce-n-epochs': 30, 'cluster-on': 'reduced' },
  });
  const { labels_ } = await page.result();
  await page.click('open.script');
  await page.click('script.python');
  assert.match(await page.text('script.note.0'), /needs the package umap-learn/);
  const theirs = await python_with_umap(
    `
    import contextlib, io
    scope = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(text, scope)
    result = scope["labels"]`,
    { text: await page.widget('script.text').inputValue() },
  );
  assert.equal(ml.adjusted_rand_score(labels_, theirs), 1);
});
