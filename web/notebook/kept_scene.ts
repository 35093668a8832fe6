// A reader's scene of any size, as the kernel keeps it. Its long values are parts of their own,
// so that an edit sends only those that it has changed.
import type { State } from '../scene/scene_form.ts';
import { type Model, type Part, ask, bytes_of } from './model.ts';

export type Bulk = Float64Array | Int32Array | string | unknown[];

/** What the kernel has kept. */
export interface Work {
  revision: number;
  progress: string;
  scene?: State;
}

const LONGEST_IN_OUTLINE = 1000;

const is_matrix = (value: object): value is { data: Bulk; shape: number[]; tolist(): unknown } =>
  'shape' in value && 'data' in value && ArrayBuffer.isView(value.data);

const as_lists = (_: string, value: unknown) => {
  if (ArrayBuffer.isView(value)) return [...(value as Float64Array)];
  return value instanceof Object && is_matrix(value) ? value.tolist() : value;
};

function kind_of(bulk: Bulk): Part['kind'] {
  if (bulk instanceof Float64Array) return 'reals';
  if (bulk instanceof Int32Array) return 'integers';
  return typeof bulk === 'string' ? 'text' : 'list';
}

export function bytes_from(bulk: Bulk): ArrayBufferView {
  if (ArrayBuffer.isView(bulk)) return bulk;
  return new TextEncoder().encode(typeof bulk === 'string' ? bulk : JSON.stringify(bulk, as_lists));
}

function bulk_from(kind: Part['kind'], bytes: DataView): Bulk {
  if (kind === 'reals') return new Float64Array(bytes_of(bytes));
  if (kind === 'integers') return new Int32Array(bytes_of(bytes));
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  return kind === 'text' ? text : (JSON.parse(text) as unknown[]);
}

/** Gives each part to `send`. The first is the outline: the JSON of all that is short. */
export function take_apart(snapshot: State, send: (name: string, bulk: Bulk) => void): Part[] {
  const parts: Part[] = [{ name: 'outline', kind: 'text', path: [] }];
  const outline = (value: unknown, path: string[]): unknown => {
    if (typeof value !== 'string' && !(value instanceof Object)) return value;
    const matrix = typeof value !== 'string' && is_matrix(value) ? value : undefined;
    if (!matrix && Object.getPrototypeOf(value) === Object.prototype) {
      const fields = Object.entries(value as State);
      return Object.fromEntries(fields.map(([key, item]) => [key, outline(item, [...path, key])]));
    }
    const bulk = matrix?.data ?? (value as Bulk);
    if (bulk.length <= LONGEST_IN_OUTLINE) return value;
    // A report has the same points under that name, so they travel once.
    const name = path.join() === 'points' ? 'points' : JSON.stringify(path);
    parts.push({ name, kind: kind_of(bulk), path, shape: matrix?.shape });
    send(name, bulk);
    return null;
  };
  send('outline', JSON.stringify(outline(snapshot, []), as_lists));
  return parts;
}

/** `buffers` has the bytes of each part. */
function put_together(parts: Part[], buffers: DataView[]): State {
  const [outline, ...bulks] = parts.map(({ kind }, i) => bulk_from(kind, buffers[i]));
  const scene = JSON.parse(outline as string) as State;
  for (const [i, { path, shape }] of parts.slice(1).entries()) {
    const holder = path.slice(0, -1).reduce((record, key) => record[key] as State, scene);
    holder[path[path.length - 1]] = shape ? { data: bulks[i], shape } : bulks[i];
  }
  return scene;
}

export async function fetch_work(model: Model): Promise<Work> {
  if (!model.get('_has_saved')) return { revision: 0, progress: '' };
  const [{ saved }, buffers] = await ask(model, 'work');
  const { parts, ...rest } = saved;
  return parts.length > 0 ? { ...rest, scene: put_together(parts, buffers) } : rest;
}
