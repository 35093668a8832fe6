// "Are there clusters?": the box beside a user's table, and the fold with the evidence.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { close, ml } from '../support/library.mjs';
import { drop, read_in, says, use_table } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(browser.close);

const app = await browser.open({ reducedMotion: 'reduce', viewport: { width: 1280, height: 900 } });

async function open_table(name, { X }) {
  await drop(app, name, `height,width\n${X.tolist().join('\n')}`);
  await use_table(app);
}

const centers = [
  [0, 0],
  [9, 1],
  [4, 8],
];

test('generated points have no box, and the silhouette recommends no k for noise', async () => {
  await app.click('fold.silhouette');
  assert.match(await app.text('caption.silhouette'), /peaks at k = \d+\. Click/);
  await app.set({ data: 'uniform' });
  assert.match(await app.text('caption.silhouette'), /no groups that stand apart/);
  assert.doesNotMatch(await app.text('caption.silhouette'), /k = /);
  await app.click('fold.silhouette');
  assert.equal(await app.widget('verdict.evidence').count(), 0);
});

test('a table of noise is said to have none, whatever the algorithm finds', async () => {
  await open_table('noise.csv', ml.make_uniform({ n_samples: 300, random_state: 0 }));
  await app.type('n-clusters', '4');
  await says(app, 'verdict.box', /No sign of any\..* 4 clusters .* slices of one cloud/);
});

test('a long table is sampled, and a drag is not interrupted', async () => {
  await open_table('groups.csv', ml.make_blobs({ n_samples: 2500, centers, random_state: 0 }));
  await app.type('n-clusters', '3');
  const verdict = /Yes: 3 groups.* 3 clusters on show all .* sample of 2,000 of the 2,500/;
  await says(app, 'verdict.box', verdict);
  await app.drag(await app.at('n-clusters', 0.2), await app.at('n-clusters', 0.9), async () => {
    await app.ready();
    assert.match(await app.text('verdict.pending'), verdict);
  });
  await says(app, 'verdict.box', /Yes: 3 groups.* (Only|None)/);
});

test('the evidence is one click away, and has the library’s numbers', async () => {
  await app.type('n-clusters', '3');
  await app.set({ data: 'penguins' });
  await says(app, 'verdict.box', /Yes: 2 groups.* 3 clusters on show all/);
  await app.click('verdict.evidence');
  await says(app, 'verdict.box', /Yes: 2 groups/);
  await says(app, 'verdict.note.2', /assumes roundish groups/);
  const scaled = new ml.StandardScaler().fit_transform(ml.load_penguins().X);
  const { gap_k } = ml.choose_k(scaled, { random_state: 0 });
  assert.match(await app.text('caption.verdict.gap'), new RegExp(`k = ${gap_k}\\.`));
  const kmeans = new ml.KMeans({ n_clusters: 3, n_init: 10, random_state: 0 });
  const { stability } = ml.cluster_stability(kmeans, scaled, { random_state: 0 });
  const rows = (await app.sheet('verdict.sheet.0')).slice(1);
  close(
    rows.map((cells) => Number(cells[1])),
    stability,
    0.01,
  );
  await app.click(await app.at('chart.verdict.gap', 0.97, 0.5));
  assert.equal(await app.value('n-clusters'), '20');
});

test('the penguins’ categories can be clustered too, and are left out of the count', async () => {
  await app.click('table.columns');
  await read_in(app);
  await app.choose('table.column.1.role', 'Feature');
  await use_table(app);
  assert.equal((await app.points())[0].length, 4 + 3);
  await says(app, 'verdict.box', /Yes: 2 groups/);
  await says(app, 'verdict.note.3', /leaves out the categories/);
});

test('an embed judges any algorithm, in either language', async () => {
  const embed = await browser.open({
    html: '<cluster-playground data="moons" noise="0.05" algorithm="dbscan" eps="0.25" panels="verdict"></cluster-playground>',
  });
  assert.match(await embed.text('verdict.note.0'), /about 2 groups/);
  assert.match(await embed.text('verdict.note.1'), /2 clusters on show all/);
  await embed.set({ 'n-samples': 10_001, eps: 0.1 });
  assert.match(await embed.text('verdict.note.1'), /only with Use all points/);
  await embed.set({ 'n-samples': 8 });
  assert.match(await embed.text('verdict.note.0'), /Too few points/);
  await embed.set({ 'n-samples': 120, eps: null, algorithm: 'agglomerative', lang: 'ko' });
  assert.match(await embed.text('caption.verdict.gap'), /^갭은 k-평균/);
  await embed.click('verdict.option.own');
  assert.doesNotMatch(await embed.text('caption.verdict.gap'), /k-평균/);
  await embed.page.close();
});
