// A class of 1,000 takes the eps exercise, in the element's own two modules and without a browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open_engine } from '../../tools/engine.mjs';
import { dist, files_under } from '../../tools/shell.mjs';
import { ml } from '../support/library.mjs';

const MOONS = { n_samples: 60, noise: 0.05 };
const FIRST_EPS = 0.25;
const MIN_SAMPLES = 5;

const file = (name) => readFileSync(join(dist, name));

/** The quick or the optimised module, whichever the last build gave out. The interface's is whole. */
function open_module(name) {
  const engines = files_under('build/wasm', /engine_\w+\.wasm$/);
  const path = engines.find((each) => readFileSync(each).equals(file('engine.wasm')));
  return open_engine(path.replace(/engine(_\w+)\.wasm$/, `${name}$1`));
}

async function open_element() {
  const [ui, engine] = [await open_module('ui'), await open_module('engine')];
  const shared = new ui.Shared();
  shared.set_rest_loaded();
  shared.set_catalogue(file('offer.bin'));
  shared.set_fonts(file('fonts/all-regular.ttf'), file('fonts/all-bold.ttf'));
  shared.add_language('en', String(file('texts/en-basic.txt')));
  const [view, session] = [new ui.View(shared), new engine.Session(false)];
  const around = { width: 600, height: 400, ratio: 0.05, seconds: 0, language: 'en', palette: [] };

  function check() {
    view.answer('exercise.check', {});
    for (let frames = 0; frames < 20; frames++) {
      view.frame({ ...around, accent: 0, background: 0, reduced_motion: true });
      const grade = view.events().find(({ detail }) => detail.cause === 'check');
      if (grade) return grade.detail;
      for (const { parcel } of view.requests(0)) session.receive(parcel);
      while (session.busy()) {
        const reply = session.work(1000);
        if (reply) view.receive(reply);
      }
    }
    assert.fail('no grade');
  }
  return { view, check };
}

/**
 * DBSCAN by its definition: whether each moon is one whole cluster. A border point that two
 * clusters reach goes to the first.
 */
function separates(distances, moons, eps) {
  const reached = new Uint8Array(moons.length);
  const near = (row) => {
    const found = [];
    for (let other = 0; other < moons.length; other++)
      if (distances[row][other] <= eps) found.push(other);
    return found.length >= MIN_SAMPLES ? found : [];
  };
  let clusters = 0;
  for (let first = 0; first < moons.length; first++) {
    const open = reached[first] ? [] : near(first);
    if (open.length > 0 && ++clusters > 2) return false;
    for (const row of open) {
      if (reached[row]) continue;
      if (moons[row] !== moons[first]) return false;
      reached[row] = 1;
      open.push(...near(row));
    }
  }
  return clusters === 2 && !reached.includes(0);
}

test('each student’s moons are their own, unsolved, and solved by a plain solver', async (t) => {
  const { view, check } = await open_element();
  function enrol(student) {
    view.load('replace', {
      exercise: 'goal',
      goal: 'ari=1; noise=0',
      student: String(20270000 + student),
      data: 'moons',
      ...MOONS,
      algorithm: 'dbscan',
      eps: FIRST_EPS,
      'min-samples': MIN_SAMPLES,
      controls: 'eps no-playback',
    });
    assert.equal(check().score, 0, `student ${student}`);
    return Number(view.write('settings')['random-state']);
  }
  function solutions(random_state) {
    const { X, y } = ml.make_moons({ ...MOONS, random_state });
    const points = X.tolist();
    const distances = points.map((p) => points.map((q) => Math.hypot(p[0] - q[0], p[1] - q[1])));
    // The result changes only where eps passes a distance. The likeliest come first.
    const radii = [...new Set(distances.flat())]
      .filter((distance) => distance > 0.1 && distance < 0.55)
      .sort((a, b) => Math.abs(a - 0.3) - Math.abs(b - 0.3))
      .map((distance) => distance + 1e-9);
    const works = (eps) => separates(distances, y, eps);
    return { eps: radii.find(works), solved: works(FIRST_EPS) };
  }

  const seeds = [];
  for (let student = 0; student < 1000; student++) {
    seeds.push(enrol(student));
    const { eps, solved } = solutions(seeds[student]);
    assert.ok(eps && !solved, `student ${student}`);
    view.command('eps.value', String(eps));
    const { score, attempts } = check();
    assert.deepEqual([score, attempts], [1, 2], `student ${student}`);
  }
  assert.equal(new Set(seeds).size, 1000);
  assert.equal(enrol(0), seeds[0]);

  const unfit = Array.from({ length: 50 }, (_, seed) => solutions(seed)).filter(({ eps }) => !eps);
  t.diagnostic(`${unfit.length} of 50 plain seeds have no solution`);
  assert.ok(unfit.length > 0, 'the search has work to do');
});
