// Carries what Python has asked for into the element.
import type { ClusterPlayground } from '../element/index.ts';
import type { Work } from './kept_scene.ts';
import { type Column, type Model, type Source, bytes_of } from './model.ts';

const cells_of = (column: Column) =>
  Array.isArray(column) ? column : new Float64Array(bytes_of(column));

/** As pandas' JSON, which leaves the table reader no separator or header to guess. */
function frame_file(titles: string[], columns: Column[]): Blob {
  const cells = columns.map(cells_of);
  const data = Array.from({ length: cells[0].length }, (_, i) => cells.map((column) => column[i]));
  return new Blob([JSON.stringify({ columns: titles, data })]);
}

export class Orders {
  /** That of the last order which the element was given. */
  revision = 0;
  #source: Source | undefined;
  /** The addresses of the tables. Undo can lead back to any of them. */
  readonly #tables: string[] = [];

  constructor(
    private readonly model: Model,
    private readonly element: ClusterPlayground,
  ) {}

  /** Applies what is new, and returns whether anything is. */
  follow(): boolean {
    const { id, revision, attributes } = this.model.get('_order');
    const source = this.model.get('_source');
    // The two traits may arrive one by one, and an order for other points always sets `src`.
    if (revision === this.revision || source.revision !== (attributes.src?.revision ?? 0))
      return false;
    const replaced = source.revision !== this.#source?.revision;
    if (replaced && this.#source?.kind === 'array' && source.kind !== 'array')
      this.element.points = null;
    this.element.id = id;
    this.#set_since(this.revision);
    if (replaced) this.#give(source, id);
    [this.revision, this.#source] = [revision, source];
    return true;
  }

  /** Puts back what a reader did before the page was loaded again, unless Python has replaced it. */
  async restore({ revision, progress, scene }: Work): Promise<void> {
    if (progress) this.element.progress = progress;
    if (!scene || revision < this.model.get('_source').revision) return;
    await this.element.restore(scene);
    this.#set_since(revision);
  }

  close(): void {
    for (const address of this.#tables) URL.revokeObjectURL(address);
  }

  #set_since(since: number): void {
    for (const [name, { text, revision }] of Object.entries(this.model.get('_order').attributes)) {
      if (revision <= since) continue;
      if (text === null) this.element.removeAttribute(name);
      else this.element.setAttribute(name, text);
    }
  }

  #give(source: Source, id: string): void {
    if (source.kind === 'none') return;
    if (source.kind === 'array') {
      this.element.points = { data: new Float64Array(bytes_of(source.bytes)), shape: source.shape };
      return;
    }
    const file =
      source.kind === 'file'
        ? new Blob([bytes_of(source.bytes)])
        : frame_file(source.titles, source.columns);
    const [src, address] = [`${id}/${source.revision}/${source.name}`, URL.createObjectURL(file)];
    this.#tables.push(address);
    // As a single-file page carries its tables (`carried_text` in web/runtime/assets.ts).
    (globalThis.cluster_playground_files ??= {})[`table ${src}`] = address;
    this.element.setAttribute('src', src);
  }
}
