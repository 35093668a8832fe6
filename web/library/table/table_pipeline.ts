// What the playground's "Save pipeline" writes (src/analysis/applying/applying.cpp). It is a stored
// format: the files in tests/fixtures/pipeline-1 must always open.
import type { TableOptions } from '../../tables/options.ts';
import type { Encoding, TableExports } from '../../tables/reading.ts';
import { type Host, invoke } from '../composites/composite.ts';
import { Pipeline } from '../composites/pipeline.ts';
import type { ReadTable, TableFile, TableReader } from './read_table.ts';
import { RESTORE, SAVE, type Saved, type StoredModel } from '../stored/stored_model.ts';
import { expect, is_fields, is_texts, store } from '../stored/stored_model.ts';
import { Damage } from '../stored/stored_values.ts';
import type { MatrixLike, Tensor } from '../values.ts';

export interface LabelledTable extends ReadTable {
  /** For each row of `X`, its cluster, or -1 for noise and outliers. */
  labels: Int32Array;
  /** For each row of `X`, its cluster's name. It is empty if there is none. */
  cluster_names: string[];
  /** The columns that the pipeline uses and the file lacks. They were filled. */
  missing_columns: string[];
  /** The file's columns that the first table did not have. */
  new_columns: string[];
  /** The values of categories that the first table did not have. */
  new_categories: { column: string; values: string[] }[];
}

interface Parts {
  encoding: Encoding;
  pipeline: Pipeline;
  cluster_names: string[];
  /** If it is finite, the last step is a vote, and a point with no voter this near is noise. */
  noise_distance: number;
  /** Whether the last step says 1 for an inlier, where the playground says 0. */
  detects: boolean;
}

const NOISE = -1;

/** A table's encoding, scaling and clusters, as the playground saves them. `from_json` gives one. */
export class TablePipeline {
  /** The names of the columns that a table must have. */
  readonly columns: string[];
  /** By label. It is empty if the clusters have no names. */
  readonly cluster_names: string[];
  /** The fitted steps that follow the encoding: `scale`, `reduce`, and `model` or `vote`. */
  readonly pipeline: Pipeline;

  private constructor(
    private readonly host: Host,
    private readonly read: TableReader,
    private readonly parts: Parts,
  ) {
    this.columns = parts.encoding.columns.map(({ name }) => name);
    this.cluster_names = [...parts.cluster_names];
    this.pipeline = parts.pipeline;
  }

  /** The playground's labels for rows that are encoded already. */
  predict(X: MatrixLike): Int32Array {
    const { host } = this;
    const { pipeline, noise_distance, detects } = this.parts;
    const labels = pipeline.predict(X) as Int32Array;
    if (detects) return labels.map((label) => Math.min(label, 0));
    if (noise_distance === Infinity) return labels;
    const { distances } = pipeline.steps.reduce<unknown>(
      (data, [, step], i, { length }) =>
        invoke(host, step, i + 1 < length ? 'transform' : 'kneighbors', data as MatrixLike),
      X,
    ) as { distances: Tensor };
    const nearest = (row: number) => distances.data[row * distances.shape[1]];
    return labels.map((label, row) => (nearest(row) > noise_distance ? NOISE : label));
  }

  /** Reads a file as the first table was read, and labels its rows. Options about columns play no part. */
  async predict_table(file: TableFile, options?: TableOptions): Promise<LabelledTable> {
    const { table, reading } = await this.read(file, options, this.parts.encoding);
    const { missing_columns = [], new_columns = [], new_categories = [] } = reading;
    const labels = this.predict(table.X);
    const cluster_names = Array.from(labels, (label) => this.parts.cluster_names[label] ?? '');
    return { ...table, labels, cluster_names, missing_columns, new_columns, new_categories };
  }

  toJSON(): StoredModel {
    return store(this, this.host.say);
  }

  [SAVE](): Saved {
    return { $class: 'TablePipeline', ...this.parts };
  }

  /** @internal */
  static [RESTORE](
    host: Host,
    engine: TableExports,
    read: TableReader,
    { encoding, pipeline, cluster_names, noise_distance, detects }: Saved,
  ): TablePipeline {
    const like = expect(encoding, is_fields, 'encoding');
    if (engine.read_cells('', { like }).problem?.key === 'table.error.damaged')
      throw new Damage('encoding');
    const is_distance = (value: unknown): value is number => typeof value === 'number' && value > 0;
    return new TablePipeline(host, read, {
      encoding: like as unknown as Encoding,
      pipeline: expect(pipeline, (value) => value instanceof Pipeline, 'pipeline'),
      cluster_names: expect(cluster_names, is_texts, 'cluster_names'),
      noise_distance: expect(noise_distance, is_distance, 'noise_distance'),
      detects: expect(detects, (value) => typeof value === 'boolean', 'detects'),
    });
  }
}
