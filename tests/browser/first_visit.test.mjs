// What a beginner meets first.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { read_texts } from '../../tools/texts.mjs';
import { start_browser } from '../support/browser.mjs';
import { algorithms } from '../support/catalogue.mjs';

const site = await start_browser();
after(site.close);
const visit = (options) => site.open({ first_visit: true, reducedMotion: 'reduce', ...options });
const controls = (tab) =>
  tab.element
    .locator('.mirror :is(button, input, select)')
    .evaluateAll((all) => all.map((each) => each.dataset.id));

test('it opens on made-up shoppers, with an invitation and few controls', async () => {
  const tab = await visit();
  assert.match(await tab.text('invitation'), /Clustering finds groups/);
  assert.match(await tab.text('data.about'), /Made-up/);
  assert.equal(await tab.text('legend'), 'a shopper, centroid');
  assert.deepEqual(
    await controls(tab),
    `mode.explore mode.compare mode.photo lessons present open.share open.export open.menu
     data.shoppers data.moons data.circles data.stretched table.open data data.shape
     algorithm.kmeans algorithm.dbscan algorithm n-clusters.value n-clusters algorithm.more
     tool.add tool.move tool.erase tool.select others back step play end timeline
     invitation.lessons question.many question.like question.how question.good`.split(/\s+/),
  );
});

test('a dragged centroid waits at the start, and the blue button takes it far', async () => {
  const tab = await visit();
  const starts = () =>
    tab.element.evaluate((element) =>
      element.state.init.split(' ').map((at) => at.split(',').map(Number)),
    );
  await tab.drag(await tab.place(...(await starts())[0]), await tab.place(1, 24));
  assert.match(await tab.position(), /^1 \//);
  assert.equal(await tab.widget('invitation').count(), 1);
  const placed = await starts();
  assert.ok(Math.hypot(placed[0][0] - 1, placed[0][1] - 24) < 0.3);

  for (const name of ['Assign points', 'Move centroids', 'Assign points']) {
    assert.equal(await tab.text('step'), name);
    await tab.click('step');
    assert.equal(await tab.widget('invitation').count(), 0);
  }
  assert.match(await tab.text('legend'), /where it goes next/);
  const { cluster_centers_ } = await tab.result();
  for (const [i, [x, y]] of cluster_centers_.entries())
    assert.ok(Math.hypot(x - placed[i][0], y - placed[i][1]) > 6, `centroid ${i}`);
  assert.equal(await tab.text('step'), 'Watch the steps');
});

test('data and algorithms are chosen from pictures, and the starts stay behind', async () => {
  const tab = await visit();
  await tab.click('data.moons');
  await tab.click('algorithm');
  assert.match(await tab.text('pick.dbscan.suits'), /any shape/);
  assert.equal(await tab.text('idea.density'), 'Where points are dense');
  await tab.click('pick.hdbscan');
  assert.equal(await tab.widget('algorithm.hdbscan').getAttribute('aria-pressed'), 'true');
  await tab.choose('data', 'Iris flowers');
  await tab.click('algorithm.kmeans');
  assert.equal((await tab.result()).cluster_centers_[0].length, 4);
});

for (const [locale, name] of [
  ['en-GB', 'Clusters'],
  ['ko', '군집 수'],
]) {
  test(`controls and their errors have plain names (${locale})`, async () => {
    const tab = await visit({ locale });
    assert.equal(await tab.widget('n-clusters').getAttribute('aria-label'), `${name} (k)`);
    await tab.type('n-clusters', '0');
    assert.ok((await tab.text('notice')).includes(`${name} (n_clusters)`));
  });
}

test('every algorithm names its next steps and its marks', async () => {
  const texts = Object.values(read_texts('en'));
  const tab = await site.open({ reducedMotion: 'reduce' });
  for (const { id } of algorithms) {
    await tab.set({ algorithm: id, 'n-samples': '40' });
    for (const step of [0, 1, 2]) {
      await tab.seek(step);
      assert.ok(texts.includes(await tab.text('step')), `${id} at step ${step}`);
      assert.doesNotMatch((await tab.widget('legend').allTextContents()).join(), /legend\./);
    }
  }
});

test('every fold is under one of four questions', async () => {
  const tab = await site.open({ path: '#data=iris&reduce=pca&closed=all' });
  const found = [];
  for (const question of ['many', 'like', 'how', 'good']) {
    await tab.click(`question.${question}`);
    found.push((await controls(tab)).filter((id) => id.startsWith('fold.')));
    await tab.click(`question.${question}`);
  }
  for (const [i, id] of ['elbow', 'profile', 'descent', 'scores'].entries())
    assert.ok(found[i].includes(`fold.${id}`), id);
  assert.equal(new Set(found.flat()).size, found.flat().length);
});

test('Move takes the point that a start lies on', async () => {
  const embed = await site.open({
    html: '<cluster-playground points="0,0 0,4 10,0 10,4" init="0,0 10,0"></cluster-playground>',
  });
  await embed.click('tool.move');
  await embed.drag(await embed.place(0, 0), await embed.place(3, 0));
  assert.equal(Math.round((await embed.points())[0][0]), 3);
  assert.equal(await embed.element.evaluate((element) => element.state.init), '0,0 10,0');
});
