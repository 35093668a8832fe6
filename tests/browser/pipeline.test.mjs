// Scaling, reducing and viewing many columns, against known answers and scikit-learn.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { close, ml } from '../support/library.mjs';
import { python } from '../support/reference.mjs';
import { set_state, state } from '../support/sharing.mjs';

const browser = await start_browser();
after(browser.close);

const page = await browser.open({
  reducedMotion: 'reduce',
  viewport: { width: 1280, height: 1300 },
});

/** Starts afresh from these attributes. */
async function scene(attributes) {
  await page.page.mouse.move(0, 0);
  await set_state(page, attributes);
}

async function script(language) {
  await page.click('open.script');
  await page.click(`script.${language}`);
  const text = await page.widget('script.text').inputValue();
  await page.click('dialog.close');
  return text;
}

test('iris, PCA and mean shift give the known figures by clicks alone', async () => {
  await page.choose('data', 'Iris flowers');
  assert.equal(await page.text('pipeline'), '4 columns, seen through PCA', 'iris stays unscaled');
  await page.choose('reduce', 'PCA');
  assert.match(await page.text('pipeline'), /on the 4 original columns/);
  await page.choose('cluster-on', 'Cluster the reduced columns');
  await page.choose('algorithm', 'Mean shift');
  await page.click('bandwidth.estimate');
  assert.match(await page.text('pipeline'), /on the 2 reduced columns from PCA/);
  assert.match(await page.text('caption.variance'), /97\.8%/);
  assert.equal(await page.text('mean-shift.figure.bandwidth'), 'Bandwidth: 1.105');

  await page.click('fold.profile');
  await page.click('cards.compare');
  const [, sizes, first] = await page.sheet('heat');
  assert.deepEqual(sizes, ['Rows', '99', '51', '150']);
  assert.equal(first[0], 'sepal length (cm)');
  await page.click('dialog.close');

  await page.page.mouse.move(...(await page.place(-2.68412563, 0.31939725)));
  await page.ready();
  assert.match(
    await page.text('row'),
    /^Row 0, setosa, sepal length \(cm\) 5\.1, sepal width \(cm\) 3\.5/,
  );
});

test('a saved scene and both scripts repeat the whole pipeline', async () => {
  for (const attributes of [
    { data: 'wine', reduce: 'pca', 'reduce-n-components': '1', 'cluster-on': 'reduced' },
    { data: 'iris', scale: 'min-max', reduce: 'lda', 'cluster-on': 'reduced', view: '3d' },
  ]) {
    await scene(attributes);
    const [saved, { labels_ }] = [await state(page), await page.result()];
    for (const name of Object.keys(attributes)) assert.equal(String(saved[name]), attributes[name]);

    const code = (await script('python')).split('print(')[0];
    assert.deepEqual([...(await python(`${code}\nresult = labels.tolist()`))], labels_);
    const body = (await script('javascript')).split('await load();')[1].split('console.log')[0];
    assert.deepEqual([...new Function('ml', `${body} return labels;`)(ml)], labels_);
  }
});

test('wine is standardised unasked, says so, and clusters far better for it', async () => {
  const { y } = ml.load_wine();
  const agreement = async () => ml.adjusted_rand_score(y, (await page.result()).labels_).toFixed(2);
  await scene({ data: 'wine', x: 'alcohol', y: 'proline' });
  assert.match(await page.text('pipeline'), /standardised, because/);
  assert.equal(await page.widget('y').evaluate((menu) => menu.selectedIndex), 12);
  assert.equal(await agreement(), '0.90');
  await page.choose('scale', 'No scaling');
  assert.equal(await agreement(), '0.37');
  assert.equal(await page.widget('pipeline').count(), 0);

  await page.set({ x: 'colour' });
  assert.match(await page.text('notice'), /No column is named "colour"/);
});

test('centres in a linear embedding are where the projection puts them', async () => {
  await scene({ data: 'iris', reduce: 'pca', show: '' });
  const { cluster_centers_ } = await page.result();
  const centres = new ml.PCA({ n_components: 2 }).fit(ml.load_iris().X).transform(cluster_centers_);
  for (const centre of centres.tolist()) {
    // A centre is a disc that is far wider than a point.
    const [x, y] = await page.place(...centre);
    const inked = await page.element.locator('canvas').evaluate(
      (canvas, [x, y]) => {
        const box = canvas.getBoundingClientRect();
        const { data } = canvas.getContext('2d').getImageData(x - box.x - 7, y - box.y - 7, 14, 14);
        return data.filter((_, i) => i % 4 === 0 && Math.min(...data.slice(i, i + 3)) < 200).length;
      },
      [x, y],
    );
    assert.ok(inked > 130, `${inked} of 196 pixels`);
  }
  await page.choose('reduce', 'Multidimensional scaling');
  assert.match(await page.text('pipeline'), /no true place/);
});

test('the swiss roll turns by dragging, and Isomap unrolls it', async () => {
  await scene({ data: 'swiss-roll', 'data-n-samples': '400' });
  const [points, before] = [await page.points(), await page.picture()];
  const [x, y] = await page.at('plot');
  await page.drag([x, y], [x + 60, y - 40]);
  assert.equal((await state(page)).turn, '50 45');
  assert.notEqual(await page.picture(), before);
  assert.deepEqual(await page.points(), points);

  await page.set({ reduce: 'isomap', 'steps-of': 'reduce' });
  const pictures = new Set();
  for (const step of [1, 2, 4]) {
    await page.seek(step);
    await page.ready();
    pictures.add(await page.picture());
  }
  assert.equal(pictures.size, 3);
  assert.match(await page.text('code.1'), /its k nearest/);
  assert.match(await page.text('pipeline'), /Clustering/);
  await page.set({ 'colour-by': 'label' });
  assert.doesNotMatch(await page.text('pipeline'), /Clustering/);
  await page.click('steps-of');
  assert.doesNotMatch(await page.text('code.1'), /its k nearest/);
  assert.match(await page.text('pipeline'), /Clustering/);
  await page.set({ 'colour-by': null });
});

test('the projection line follows its knob, and keeps most along the first axis', async () => {
  await scene({ points: '-2,-2 -1,-1 1,1 2,2 -1,1 1,-1', reduce: 'pca', open: 'line' });
  const kept = async () => Number((await page.text('line.line.figure.kept')).split(': ')[1]);
  close(await kept(), 50);
  await page.drag(await page.at('line.knob'), await page.place(1.5, 1.5));
  close(await kept(), 83.3);
});

test('images are first plotted on the two pixels that vary most', async () => {
  await scene({ data: 'digits' });
  const shown = ['x', 'y'].map((id) => page.widget(id).evaluate((menu) => menu.selectedIndex));
  const expected = await python(`
    from sklearn.datasets import load_digits
    result = np.argsort(-load_digits().data.var(0))[:2]`);
  assert.deepEqual(await Promise.all(shown), [...expected]);
});

test('digits stay unscaled, show their image on hover, and are rebuilt', async () => {
  await scene({ data: 'digits', 'data-n-class': '3', reduce: 'pca', open: 'rebuilt profile' });
  assert.doesNotMatch(await page.text('pipeline'), /standardised/);
  assert.match(await page.text('rebuilt.note.0'), /2 of 64/);
  assert.match(await page.text('profile.images'), /^3 images/);
  const [first] = new ml.PCA({ n_components: 2 }).fit_transform(await page.points()).tolist();
  await page.page.mouse.move(...(await page.place(...first)));
  await page.ready();
  assert.equal(await page.text('row.image'), 'Row 0, Class 0');
  await page.type('reduce-n-components', '30');
  assert.match(await page.text('rebuilt.note.0'), /30 of 64/);
});

test('a reducer that cannot run says why, and the points stay', async () => {
  await scene({ points: '0,0 1,1 2,0 3,1', reduce: 'lda' });
  assert.match(await page.text('narration'), /needs a true label/);
  await page.choose('reduce', 'PCA');
  await page.type('reduce-n-components', '5');
  assert.match(await page.text('narration'), /n_components/);
  assert.equal((await page.points()).length, 4);
});

test('an embed’s Reset button lies under the strip', async () => {
  const embed = await browser.open({
    html: '<cluster-playground data="iris" reduce="pca" controls="k"></cluster-playground>',
  });
  await embed.type('n-clusters', '5');
  const [strip, reset] = await Promise.all(
    ['pipeline', 'reset'].map((id) => embed.widget(id).boundingBox()),
  );
  assert.ok(reset.y >= strip.y + strip.height);
});
