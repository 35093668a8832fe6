import { ml, same } from '../../support/library.mjs';

function row(id, title, noise, graph, target) {
  const options = { n_clusters: 2, random_state: 0, ...graph };
  return {
    id,
    title,
    target,
    data: () => ({ X: ml.make_moons({ n_samples: 2000, noise, random_state: 0 }).X, options }),
    ours: ({ X }) => new ml.SpectralClustering(options).fit(X).labels_,
    setup:
      'import warnings; warnings.simplefilter("ignore"); from sklearn.cluster import SpectralClustering',
    theirs: 'result = SpectralClustering(**options).fit(X).labels_',
    // When the graph is in two pieces, rounding decides which is numbered first.
    agree: (ours, theirs) =>
      same(
        ours.map((label) => label ^ ours[0] ^ theirs[0]),
        theirs,
      ),
  };
}

const neighbours = { affinity: 'nearest_neighbors', n_neighbors: 10 };

export default [
  row('spectral-moons', 'Spectral moons 2k, 10 neighbours', 0.05, neighbours, 2),
  row('spectral-touching', 'Spectral touching moons 2k, 10 neighbours', 0.1, neighbours),
  row('spectral-rbf', 'Spectral moons 2k, RBF, gamma 100', 0.05, { gamma: 100 }),
];
