// Writes dist/gallery.html: the classic figures of a clustering tutorial, each over its tag.
import { write } from './output.mjs';

const SIX = 'points="1,1 1.5,2 3,4 5,7 3.5,5 4.5,5"';
const SAMPLES = 'algorithm="kernel-density" points="1 1.6 2.1 2.4 4.8 5.3 5.5 6.4" bandwidth="0.6"';
const PAIRS = 'algorithm="agglomerative" k="2" points="1,1 2,3 6,1 8,4"';
const STILL = 'controls="none" readonly';
const CHART = 'controls="none no-plot" readonly';

/** @param {string[][]} lines each is from, to and perhaps a word */
const distances = (...lines) =>
  `notes='[${lines.map(([from, to, text]) => JSON.stringify({ from, to, distance: true, text })).join(',\n    ')}]'`;

/** @type {(step: number, sentence: string) => string} */
const says = (step, sentence) => `captions='{"${step}": "${sentence}"}'`;

/** Each is an id, a title, the element's height, and the lines of its tag. */
const FIGURES = /** @type {const} */ ([
  [
    'circles',
    'DBSCAN with every eps circle',
    460,
    'algorithm="dbscan" data="moons" n-samples="80" noise="0.08" eps="0.3" min-samples="4"',
    'figure="neighbourhoods" controls="eps no-playback" readonly',
  ],
  [
    'kernels',
    'The shapes of the kernels',
    380,
    SAMPLES,
    `figure="kernels" ${CHART}`,
    says(9, 'A kernel says how far each point spreads its weight.'),
  ],
  [
    'bandwidths',
    'Several bandwidths on one axis',
    420,
    SAMPLES,
    'figure="bandwidths" controls="bandwidth no-playback no-plot" readonly',
  ],
  [
    'density',
    'Kernels adding up to a density',
    460,
    SAMPLES,
    'figure="density" controls="playback no-plot" readonly',
  ],
  [
    'density-points',
    'The same, with the points',
    560,
    SAMPLES,
    'figure="density" controls="playback"',
  ],
  [
    'single',
    'Single linkage: the nearest pair',
    380,
    `${PAIRS} linkage="single"`,
    distances(['B', 'C', 'single']),
    says(5, 'Two clusters are as far apart as their nearest points.'),
    STILL,
  ],
  [
    'complete',
    'Complete linkage: the farthest pair',
    380,
    `${PAIRS} linkage="complete"`,
    distances(['A', 'D', 'complete']),
    says(5, 'Two clusters are as far apart as their farthest points.'),
    STILL,
  ],
  [
    'average',
    'Average linkage: the mean of all pairs',
    380,
    `${PAIRS} linkage="average"`,
    distances(['A', 'C'], ['A', 'D'], ['B', 'C'], ['B', 'D']),
    says(5, 'Two clusters are as far apart as their points are on average: 5.793.'),
    STILL,
  ],
  [
    'upwards',
    'A dendrogram built upwards',
    560,
    `algorithm="agglomerative" linkage="single" k="2" ${SIX}`,
    'figure="dendrogram" controls="playback"',
  ],
  [
    'downwards',
    'A dendrogram split downwards',
    560,
    `algorithm="diana" k="2" ${SIX}`,
    'figure="dendrogram" controls="playback"',
  ],
  [
    'filmstrip',
    'A picture for each step',
    440,
    'data="shoppers" init="8,24 4,16 14,13"',
    `figure="filmstrip" ${CHART}`,
  ],
  [
    'elbow',
    'The elbow',
    520,
    'data="five-blobs" n-samples="500" k="4"',
    'figure="elbow" controls="none" readonly',
  ],
  [
    'silhouettes',
    'Silhouette diagrams for several k',
    520,
    'data="shoppers"',
    `figure="silhouettes" ${CHART}`,
  ],
  [
    'notes',
    'Notes, and a sentence of your own',
    440,
    `${SIX} init="1,1 5,7" start-step="2" controls="playback" readonly`,
    `notes='[{"at":"C","text":"C is as far from one centroid as from the other","steps":"2"}]'`,
    `captions='{"2":"A tie goes to the first centroid."}'`,
  ],
]);

export function write_gallery() {
  const sections = FIGURES.map(([id, title, height, ...lines]) => {
    const tag = `<cluster-playground style="height: ${height}px"\n  ${lines.join('\n  ')}></cluster-playground>`;
    return `<section id="${id}">\n<h2>${title}</h2>\n${tag}\n<pre><code>${tag.replaceAll('<', '&lt;')}</code></pre>\n</section>`;
  });
  write(
    'gallery.html',
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Gallery · Cluster Playground</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="gallery.css">
<script type="module" src="cluster-playground.js"></script>
<main>
<h1>Gallery</h1>
<p>The classic figures of a clustering tutorial. Each is live, and comes from the one tag under it.
The <a href="index.html">playground</a> writes such tags for you, under Share.</p>
${sections.join('\n')}
</main>
</html>
`,
  );
}
