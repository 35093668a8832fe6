// scikit-learn's own tests, against the library (docs/scikit-learn-tests.md).
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../tools/shell.mjs';
import { KNOWN_FAILURES } from './known_failures.mjs';
import { FILES, run_files } from './run.mjs';

const results = [];
for (const name of Object.keys(FILES)) {
  for (const [id, result] of Object.entries(await run_files(name))) results.push({ id, ...result });
}
const failures = results.filter(({ outcome }) => outcome === 'failed');
const known = Object.values(KNOWN_FAILURES).flatMap((names) => names.trim().split(/\s+/));

function is_named(id, name) {
  const [, own, parameters = ''] = /::(\w+)(.*)/s.exec(id);
  const [wanted, choices = ''] = name.split(/[[\]]/);
  return own === wanted && choices.split('|').some((choice) => parameters.includes(choice));
}

test('at least 90% of those that apply pass', (t) => {
  const counts = {};
  for (const { outcome } of results) counts[outcome] = (counts[outcome] ?? 0) + 1;
  t.diagnostic(JSON.stringify(counts));
  const applying = counts.passed + counts.failed;
  // A fault in the adapter must not empty the count.
  assert.ok(applying > 1200, `only ${applying} apply`);
  assert.ok(counts.passed >= 0.9 * applying, `${counts.passed} of ${applying} pass`);
});

test('each failure is known, and each known one still fails', () => {
  assert.deepEqual(
    failures.filter(({ id }) => !known.some((name) => is_named(id, name))),
    [],
  );
  assert.deepEqual(
    known.filter((name) => !failures.some(({ id }) => is_named(id, name))),
    [],
  );
});

test('the reason for each is in docs/differences.md', () => {
  const page = readFileSync(join(root, 'docs/differences.md'), 'utf8').replaceAll(/\s+/g, ' ');
  assert.deepEqual(
    Object.keys(KNOWN_FAILURES).filter((words) => !page.includes(words)),
    [],
  );
});
