/**
 * The ERT for target 0 of each function and algorithm in a CSV file, by the rules that IOHanalyzer's
 * `read_pure_csv` and `get_ERT` were seen to follow under R. It throws where they crash or miscount.
 */
export function iohanalyzerErt(text) {
  const series = new Map();
  for (const line of text.trimEnd().split('\n').slice(1)) {
    const [evaluations, value, name, algorithm, , run] = line.split(',');
    const runs = series.get(`${name},${algorithm}`) ?? new Map();
    const rows = runs.get(run) ?? new Map();
    if (rows.has(+evaluations)) throw new Error(`two rows for ${line}`);
    series.set(`${name},${algorithm}`, runs.set(run, rows.set(+evaluations, value)));
  }
  return [...series.values()].map((byRun) => {
    const runs = [...byRun.values()];
    const marks = [...new Set(runs.flatMap((rows) => [...rows.keys()]))].sort((a, b) => a - b);
    if (marks.length < 2) throw new Error('a series with one evaluation');
    const hits = runs
      .map((rows) => marks.find((at) => (rows.get(at) ?? '0') === '0'))
      .filter((at) => at >= 1);
    return hits.reduce((sum, at) => sum + at, (runs.length - hits.length) * marks.at(-1)) / hits.length;
  });
}
