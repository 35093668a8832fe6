// The manual's links, its reference, and the snippets that need no browser.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { REFERENCE, reference_page } from '../../tools/reference/page.mjs';
import { root } from '../../tools/shell.mjs';
import { compiler_environment } from '../../tools/toolchain.mjs';
import { ml } from '../support/library.mjs';
import { KINDS, pages, snippets, with_checks } from '../support/manual.mjs';
import { python } from '../support/reference.mjs';

function assert_runs(program, args, input, env) {
  const { status, stderr } = spawnSync(program, args, { cwd: root, input, env, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
}

test('every snippet is of a kind that a test runs', () => {
  const known = Object.values(KINDS).flat();
  const unknown = pages
    .flatMap((page) => page.snippets)
    .filter(({ kind }) => !known.includes(kind));
  assert.deepEqual(unknown, []);
  for (const { code, place } of snippets('diagram')) assert.match(code, / -> .*\|/s, place);
});

test('every link leads to a file and a heading, and every page has a link to it', () => {
  const [broken, reached] = [[], new Set([pages[0]])];
  for (const page of pages) {
    for (const link of page.links.filter((link) => !link.startsWith('https://'))) {
      const [file, anchor] = link.split('#');
      const path = file ? join(dirname(page.path), file) : page.path;
      const target = pages.find((each) => each.path === path);
      if (target && target !== page) reached.add(target);
      if (!existsSync(path) || (anchor && !target?.anchors.includes(anchor)))
        broken.push(`${page.name}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
  assert.deepEqual(
    pages.filter((page) => !reached.has(page)).map(({ name }) => name),
    [],
  );
});

test('the reference is what `npm run reference` writes, and has all that the library has', () => {
  assert.ok(readFileSync(REFERENCE, 'utf8') === reference_page(), 'Run `npm run reference`.');
  const { anchors } = pages.find(({ path }) => path === REFERENCE);
  assert.deepEqual(
    Object.keys(ml).filter((name) => !anchors.includes(name.toLowerCase())),
    [],
  );
  assert.doesNotMatch(readFileSync(REFERENCE, 'utf8'), /^undefined/m);
});

test('a wrong result in a comment fails, and so does one that would not be checked', () => {
  const run = (code) => new Function(with_checks(code))();
  run('Int32Array.of(1, 2); // => [1, 2]');
  assert.throws(() => run('1 + 1; // => 3'), /but it is 2/);
  assert.throws(() => run('console.log(1 + 1); // 3'), /Write a result as/);
});

// A page's scripts go on from each other.
for (const page of pages.filter((each) => snippets('js', [each]).length > 0)) {
  test(`the JavaScript of ${page.name} gives what it says`, () => {
    const script = snippets('js', [page]).map(({ code }) => with_checks(code));
    assert_runs(process.execPath, ['--input-type=module'], script.join('\n'));
  });
}

for (const { code, place } of snippets('python')) {
  test(`the Python at ${place} gives what it says`, () =>
    python(code.replace(/^(.+?) +# => (.+)$/gm, 'np.testing.assert_equal($1, $2)')));
}

for (const { code, place } of snippets('cpp')) {
  test(`the C++ at ${place} compiles`, () => {
    const flags = '-std=c++20 -fsyntax-only -Wall -Werror -Isrc -xc++ -'.split(' ');
    assert_runs('clang++', flags, code, compiler_environment());
  });
}
