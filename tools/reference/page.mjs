// Puts the library's reference together.
import { join } from 'node:path';
import { public_functions, read_catalogue } from '../catalogue.mjs';
import { root } from '../shell.mjs';
import { class_entry, function_entries, row_limit_table } from './declared.mjs';
import { blocks, link } from './markdown.mjs';
import { written_classes, written_functions, written_types } from './written.mjs';

export const REFERENCE = join(root, 'docs/reference.md');

export function reference_page() {
  const catalogue = read_catalogue();
  const sections = {
    Classes: [
      ...catalogue.estimators.map((entry) => ({ name: entry.name, text: class_entry(entry) })),
      ...written_classes,
    ],
    Functions: [...public_functions(catalogue).flatMap(function_entries), ...written_functions],
  };
  return `${blocks(
    '# Library reference',
    '<!-- Generated from the declarations by `npm run reference`. Edit those, not this page. -->',
    `All of these are members of the object that [\`load\`](library.md) gives. A class takes its
parameters as one object, and has the members of ${link('Estimator')} too. A range holds for a number,
or for each entry of an array; a round bracket leaves its end out. [Types](#types) come last.`,
    ...Object.entries(sections).map(
      ([title, entries]) => `**${title}:**\n${entries.map(({ name }) => link(name)).join(',\n')}`,
    ),
    '## Row limits',
    'These hold with the other parameters at their defaults. [Limits](limits.md) has the rest.',
    row_limit_table(catalogue.estimators),
    ...Object.entries(sections).map(([title, entries]) =>
      blocks(`## ${title}`, ...entries.map(({ text }) => text)),
    ),
    '## Types',
    written_types,
  )}\n`;
}
