// Weka's ARFF, with dense or sparse rows.
import { Lines, Unreadable } from './lines.ts';
import type { Cells, ColumnHint } from './reading.ts';

const QUOTED = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)$`, 'i');
/** Weka parts values by commas or by white space, and a per cent sign starts a comment. */
const TOKEN = new RegExp(String.raw`${QUOTED}|%.*|[{},]|[^\s,{}]+`, 'g');
const ESCAPES: Record<string, string> = { n: '\n', r: '\n', t: '\t' };

/** Whether its first line that is no comment names a relation. */
export const is_arff = (text: string) =>
  /^@relation\b/i.test(/^[ \t]*([^%\s].*)/m.exec(text)?.[1] ?? '');

function value_of(token: string): string {
  if (!/^(['"]).*\1$/.test(token)) return token === '?' ? '' : token;
  return token.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

/** The values up to the end of a line or of its first braces. Later braces hold the row's weight. */
function values_in(line: string): string[] {
  const values: string[] = [];
  let before = ',';
  for (const token of line.replace(/^\{/, '').match(TOKEN) ?? []) {
    if (/^[%{}]/.test(token)) break;
    if (token !== ',') values.push(value_of(token));
    else if (before === ',') values.push('');
    before = token;
  }
  return values;
}

interface Attribute {
  name: string;
  hint: ColumnHint;
  /** What a sparse row means by leaving it out. */
  omitted: string;
}

function attribute_of(line: string): Attribute {
  const [, name, type = ''] = ATTRIBUTE.exec(line) ?? [];
  if (type.startsWith('{'))
    return { name: value_of(name), hint: { kind: 'category' }, omitted: values_in(type)[0] ?? '' };
  if (/^(numeric|real|integer)/i.test(type))
    return { name: value_of(name), hint: {}, omitted: '0' };
  if (!/^(string|date)/i.test(type)) throw new Unreadable('arff', { line: line.slice(0, 80) });
  return { name: value_of(name), hint: { kind: /^d/i.test(type) ? 'date' : 'text' }, omitted: '' };
}

function sparse_row(line: string, attributes: Attribute[]): string[] {
  const row = attributes.map(({ omitted }) => omitted);
  const values = values_in(line);
  for (let at = 0; at < values.length; at += 2) {
    if (!/^\d+$/.test(values[at]) || Number(values[at]) >= row.length)
      throw new Unreadable('arff', { line: line.slice(0, 80) });
    row[Number(values[at])] = values[at + 1] ?? '';
  }
  return row;
}

export function split_arff(text: string): Cells {
  const attributes: Attribute[] = [];
  const lines = new Lines();
  for (const [whole] of text.matchAll(/[^\r\n]+/g)) {
    const line = whole.trim();
    if (line === '' || line.startsWith('%')) continue;
    if (lines.length > 0)
      lines.add(line[0] === '{' ? sparse_row(line, attributes) : values_in(line));
    else if (/^@attribute/i.test(line)) attributes.push(attribute_of(line));
    else if (/^@data/i.test(line)) lines.add(attributes.map(({ name }) => name));
  }
  const hints = attributes.map(({ hint }) => hint);
  // By Weka's convention the last attribute is the class.
  const last = hints.at(-1);
  if (last?.kind === 'category') last.label = true;
  return { cells: lines.text(), separator: '', header: true, hints };
}
