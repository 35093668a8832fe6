// Exercises with a goal, as a learner meets them. tests/unit/goals.cpp has the grammar and the search.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, tap } from '../support/access.mjs';
import { start_browser } from '../support/browser.mjs';

const site = await start_browser();
after(site.close);

const MOONS = `goal="ari>=0.99; noise<=0" algorithm="dbscan" data="moons" noise="0.05" eps="0.05"
  controls="eps" prompt="Separate the **moons**." hint="Try a larger radius." success="Well done."`;

async function open(t, attributes, context) {
  const html = `<cluster-playground exercise="goal" ${attributes}></cluster-playground>`;
  const goal = await site.open({ html, ...context });
  t.after(() => goal.page.close());
  return goal;
}

const feedback = (goal, pattern) =>
  goal.widget('goal.feedback').filter({ hasText: pattern }).waitFor({ state: 'attached' });

async function grade(goal) {
  const { score, max, attempts } = await goal.element.evaluate((element) => element.check());
  return [score, max, attempts];
}

test('feedback names what is unmet, and the grade outlasts a reload', async (t) => {
  const goal = await open(t, `${MOONS} student="20271234"`);
  const points = await goal.points();
  assert.equal(await goal.text('goal.prompt'), 'Separate the **moons**.');
  await goal.click('goal.check');
  const noise = (await goal.result()).labels_.filter((label) => label < 0).length;
  await feedback(goal, `Noise points: ${noise}, but the goal is at most 0.`);
  await goal.click('goal.hint');
  await feedback(goal, 'Try a larger radius.');
  await goal.type('eps', '0.22');
  await goal.widget('goal.check').press('Enter');
  await feedback(goal, 'Solved! Well done.');
  assert.deepEqual(await grade(goal), [1, 1, 2]);

  await goal.page.reload();
  await goal.ready();
  assert.deepEqual(await goal.points(), points);
  assert.deepEqual(await grade(goal), [1, 1, 2]);
  await goal.element.evaluate((element) => element.reset());
  await goal.ready();
  assert.deepEqual(await goal.points(), points);
  await goal.set({ student: '20271235' });
  assert.notDeepEqual(await goal.points(), points);
  assert.equal((await grade(goal))[0], 0);
});

test('the full page keeps a student’s instance and grade through a reload', async (t) => {
  const path = '#exercise=goal&goal=clusters%3D1&algorithm=dbscan&data=moons&eps=0.05&student=7';
  const goal = await site.open({ path });
  t.after(() => goal.page.close());
  const points = await goal.points();
  await goal.type('eps', '1');
  assert.deepEqual(await grade(goal), [1, 1, 1]);
  await goal.page.reload();
  await goal.ready();
  assert.deepEqual([await goal.points(), await grade(goal)], [points, [1, 1, 1]]);
});

test('without its student, a goal has the author’s points again', async (t) => {
  const goal = await open(t, `${MOONS} random-state="5"`);
  const points = await goal.points();
  for (const student of ['1', '2']) {
    await goal.set({ student });
    assert.notDeepEqual(await goal.points(), points);
  }
  await goal.set({ student: null });
  assert.deepEqual(await goal.points(), points);
});

test('a check that follows a change at once judges the new fit', async (t) => {
  const goal = await open(t, MOONS);
  await goal.set({ eps: '0.22' });
  const { score } = await goal.element.evaluate((element) => {
    element.setAttribute('eps', '2');
    return element.check();
  });
  assert.equal(score, 0);
});

test('in Compare each condition is about its model, in Korean on a phone', async (t) => {
  const goal = await open(
    t,
    `lang="ko" data="moons" noise="0.05" k="2" compare="kmeans; dbscan eps=0.05" controls="eps"
      goal="1.ari<0.5; 2.clusters=2?; 2.noise=0"`,
    PHONE,
  );
  await tap(goal, 'goal.check');
  await feedback(goal, /아직 아닙니다. 2번 그림\(DBSCAN\)의 군집 수: 지금은 \d+, 목표와 다릅니다/);
  await goal.set({ compare: 'kmeans; dbscan eps=0.22' });
  await tap(goal, 'goal.check');
  await feedback(goal, '성공!');
});

test('in Photo the goal is about the picture’s colours', async (t) => {
  const goal = await open(t, 'mode="photo" photo-k="4" goal="clusters<=3" student="7"');
  assert.deepEqual(await grade(goal), [0, 1, 1]);
  await feedback(goal, 'Clusters: 4, but the goal is at most 3.');
  await goal.set({ 'photo-k': '3' });
  assert.deepEqual(await grade(goal), [1, 1, 2]);
});

test('a goal that cannot be read says why, and can be put right', async (t) => {
  const goal = await open(t, MOONS);
  await goal.element.evaluate((element) => element.setAttribute('goal', 'arri>=1'));
  await feedback(goal, '“arri>=1” of goal names nothing that is measured');
  await goal.set({ goal: 'noise>0' });
  assert.deepEqual(await grade(goal), [1, 1, 1]);
});
