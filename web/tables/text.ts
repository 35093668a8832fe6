// The reader of CSV and the like, JSON and ARFF, and of NumPy's arrays, whose library is small.
import { is_arff, split_arff } from './arff.ts';
import { split_delimited } from './delimited.ts';
import { decode } from './encoding.ts';
import { split_json } from './json.ts';
import { Unreadable } from './lines.ts';
import { is_npy, split_npy } from './npy.ts';
import type { Split } from './readers.ts';

const JSON_START = /^(\{\s*["}]|\[\s*([[\]{"]|null|NaN|-?[\d.e+-]+\s*,))/;

export const split: Split = (file, options, on_progress) => {
  if (is_npy(file)) return split_npy(file);
  const { text, encoding } = decode(file, options);
  const start = text.slice(0, 2000).trimStart();
  if (start.split('\0').length > 3 || /^(%PDF|<[!?]|<html)/i.test(start))
    throw new Unreadable('format');
  const is_json = /\.(geo)?jsonl?$/i.test(options.name ?? '') || JSON_START.test(start);
  const cells = is_json
    ? split_json(text)
    : is_arff(text)
      ? split_arff(text)
      : split_delimited(text, on_progress);
  if (!encoding.startsWith('utf'))
    (cells.notes ??= []).push({ key: 'table.note.encoding', values: { encoding } });
  return { ...cells, encoding, origin: cells.origin && { ...cells.origin, encoding } };
};
