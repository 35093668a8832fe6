// Plain counts that the lessons' texts state.

export const distance = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1]);

/** The number of points in each cluster, largest first. Noise is left out. */
export function sizes(labels) {
  const counts = [];
  for (const label of labels) if (label >= 0) counts[label] = (counts[label] ?? 0) + 1;
  return counts.filter(Boolean).sort((a, b) => b - a);
}

/** How many points are in a cluster whose commonest class is their own. */
export function in_majority(classes, labels) {
  const largest = (cluster) => sizes(classes.filter((_, row) => labels[row] === cluster))[0];
  return [...new Set(labels)].reduce((sum, cluster) => sum + largest(cluster), 0);
}
