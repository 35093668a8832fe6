// Runs some of scikit-learn's installed test files against the library.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../tools/shell.mjs';
import { tool } from '../../tools/toolchain.mjs';

/** Each package's files that test something which the library has. */
export const FILES = {
  cluster: `affinity_propagation birch bisect_k_means dbscan hdbscan hierarchical k_means
    mean_shift optics spectral`,
  mixture: 'bayesian_mixture gaussian_mixture mixture',
  'metrics.cluster': 'common supervised unsupervised',
  metrics: 'pairwise',
  decomposition: 'incremental_pca pca',
  manifold: 'isomap locally_linear mds t_sne',
  neighbors: 'graph kde lof neighbors neighbors_pipeline',
  ensemble: 'iforest',
};

/** Resolves to each test's outcome, by its name. */
export async function run_files(name, files = FILES[name].split(/\s+/)) {
  const folder = mkdtempSync(join(tmpdir(), 'scikit-learn-'));
  const OUTCOMES = join(folder, 'outcomes.json');
  const flags = '-m pytest -p adapter -p no:cacheprovider -q --tb=no --assert=plain --pyargs';
  const modules = files.map((file) => `sklearn.${name}.tests.test_${file}`);
  const env = {
    ...process.env,
    OUTCOMES,
    NODE: process.execPath,
    PYTHONPATH: join(root, 'tests/scikit_learn'),
    PYTHONDONTWRITEBYTECODE: '1',
    PYTHONUTF8: '1',
    OMP_NUM_THREADS: '1',
    OPENBLAS_NUM_THREADS: '1',
    // Parallel jobs would each start a library of their own.
    JOBLIB_MULTIPROCESSING: '0',
  };
  try {
    await new Promise((resolve, reject) => {
      const python = tool('reference', 'python');
      const options = { cwd: folder, env, maxBuffer: 1e8 };
      // Status 1 only says that some tests failed.
      execFile(python, [...flags.split(' '), ...modules], options, (error, out, err) =>
        !error || (error.code === 1 && / in [\d.]+s/.test(out))
          ? resolve()
          : reject(new Error(out + err)),
      );
    });
    return JSON.parse(readFileSync(OUTCOMES, 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
