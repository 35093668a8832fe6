import { close, ml } from '../../support/library.mjs';
import { as_good_a_map, close_up_to_sign } from '../../support/manifold.mjs';

function roll_row(id, title, name, target, options, n_samples = 1500) {
  return {
    id,
    title,
    target,
    data: () => ({ X: ml.make_swiss_roll({ n_samples, random_state: 0 }).X, options }),
    ours: ({ X }) => new ml[name](options).fit_transform(X),
    setup: `from sklearn.manifold import ${name}`,
    theirs: `result = ${name}(**options).fit_transform(X)`,
    agree: (ours, theirs) => close_up_to_sign(ours, theirs),
  };
}

export default [
  roll_row('isomap', 'Isomap, swiss roll 1,500', 'Isomap', 2, { n_neighbors: 10 }),
  roll_row('lle', 'LLE, swiss roll 1,500', 'LocallyLinearEmbedding', 2, {
    n_neighbors: 10,
    random_state: 0,
  }),
  {
    ...roll_row(
      'mds',
      'MDS, swiss roll 1,000',
      'MDS',
      undefined,
      { init: 'random', random_state: 0 },
      1000,
    ),
    agree: (ours, theirs) => close(ours, theirs),
  },
  {
    id: 'tsne',
    title: 't-SNE digits',
    target: 3,
    data: () => ({ X: ml.load_digits().X }),
    ours: ({ X }) => new ml.TSNE({ random_state: 0 }).fit(X),
    setup: 'from sklearn.manifold import TSNE',
    theirs: `model = TSNE(random_state=0).fit(X)
result = {"embedding_": model.embedding_.astype(float), "kl_divergence_": model.kl_divergence_}`,
    agree(ours, theirs, { X }) {
      const quality = (model) => ({
        divergence: model.kl_divergence_,
        trust: ml.trustworthiness(X, model.embedding_),
      });
      as_good_a_map(quality(ours), quality(theirs));
    },
  },
];
