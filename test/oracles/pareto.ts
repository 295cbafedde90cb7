export const dominates = (a, b) => a.every((value, k) => value <= b[k]) && a.some((value, k) => value < b[k]);

/** Peels off the non-dominated vectors, front after front. */
export function depthsOf(vectors) {
  const depths = vectors.map(() => -1);
  for (let depth = 0; depths.includes(-1); depth++) {
    const left = [...vectors.keys()].filter((i) => depths[i] === -1);
    for (const i of left) if (!left.some((j) => dominates(vectors[j], vectors[i]))) depths[i] = depth;
  }
  return depths;
}

/** NSGA-II's crowding distance. Equal values keep the order of `tieOrder`. */
export function crowdingOf(vectors, tieOrder) {
  const depths = depthsOf(vectors);
  const distances = vectors.map(() => 0);
  for (const depth of new Set(depths)) {
    for (let k = 0; k < vectors[0].length; k++) {
      const front = tieOrder.filter((i) => depths[i] === depth).sort((a, b) => vectors[a][k] - vectors[b][k]);
      const range = vectors[front.at(-1)][k] - vectors[front[0]][k];
      if (range === 0) continue;
      front.forEach((i, at) => {
        const isEnd = at === 0 || at === front.length - 1;
        distances[i] += isEnd
          ? Number.POSITIVE_INFINITY
          : (vectors[front[at + 1]][k] - vectors[front[at - 1]][k]) / range;
      });
    }
  }
  return distances;
}
