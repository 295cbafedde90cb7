import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PairwiseTest, Report } from '../../../contracts/report.ts';
import { counted, grouped } from '../../../text/wording.ts';
import { SeriesName } from '../../charts/series.tsx';
import { decimal, percent } from '../../format.ts';
import { Panel, Scroller } from '../../ui/layout.tsx';
import { Stepper } from '../../ui/stepper.tsx';

type FriedmanTest = NonNullable<NonNullable<Report['overall']>['friedman']>;

const LEVEL = 0.05;
const PAIRS_A_PAGE = 10;

function pText(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${decimal(p, 3)}`;
}

export function Pairwise({ puzzle, tests }: { puzzle: string; tests: PairwiseTest[] }): VNode {
  const [wanted, setPage] = useState(0);
  if (tests.length === 0) return <p class="note">A test needs finished runs of two algorithms.</p>;
  const pages = Math.ceil(tests.length / PAIRS_A_PAGE);
  const page = Math.min(wanted, pages - 1);
  const clearestFirst = tests.toSorted(
    (x, y) => Number(y.comparable) - Number(x.comparable) || x.pAdjusted - y.pAdjusted,
  );
  return (
    <>
      <ul class="verdicts">
        {clearestFirst.slice(page * PAIRS_A_PAGE, (page + 1) * PAIRS_A_PAGE).map((test) => (
          <Verdict key={JSON.stringify([test.a, test.b])} {...test} />
        ))}
      </ul>
      {pages > 1 && <Stepper noun="page" position={page} count={pages} onChange={setPage} />}
      <small>
        Mann–Whitney tests on <bdi>{puzzle}</bdi>, corrected by Holm’s method for{' '}
        {counted(tests.length, 'pair')}. A run wins by solving in fewer evaluations or, failing that, by a
        lower penalty.
        {tests.some(({ comparable }) => comparable) &&
          tests.every(({ better }) => better === null) &&
          ' More runs might reveal a difference.'}
      </small>
    </>
  );
}

function Verdict({ a, b, a12, better, comparable, pAdjusted }: PairwiseTest): VNode {
  const [ahead, behind] = (!comparable || a12 <= 0.5 ? [a, b] : [b, a]).map((label) => (
    <bdi key={label}>{label}</bdi>
  ));
  if (!comparable) {
    return (
      <li>
        <span>
          {ahead} and {behind} count evaluations differently
        </span>
        <small>compare their times</small>
      </li>
    );
  }
  return (
    <li class={better === null ? undefined : 'clear'}>
      {better === null ? (
        <span>
          No clear difference between {ahead} and {behind}
        </span>
      ) : (
        <span>
          {ahead} beats {behind}
        </span>
      )}
      <small>
        {better !== null && `wins ${percent(Math.max(a12, 1 - a12))} of match-ups · `}
        {pText(pAdjusted)}
      </small>
    </li>
  );
}

export function Friedman({ test: { puzzles, p, meanRanks, comparable } }: { test: FriedmanTest }): VNode {
  const title = `Across ${grouped(puzzles)} puzzles`;
  if (!comparable) {
    return (
      <Panel title={title}>
        <p class="note">
          No ranking: the algorithms marked † count evaluations differently. Compare their times.
        </p>
      </Panel>
    );
  }
  const ranked = meanRanks
    .map((rank, series) => ({ ...rank, series }))
    .sort((x, y) => x.meanRank - y.meanRank);
  return (
    <Panel
      title={title}
      note={`${p < LEVEL ? 'The algorithms differ by more than chance' : 'This order could be chance'} (Friedman test, ${pText(p)}).`}
    >
      <Scroller label="Algorithms by mean rank">
        <table class="figures">
          <thead>
            <tr>
              <th scope="col">Algorithm</th>
              <th scope="col">Mean rank</th>
            </tr>
          </thead>
          <tbody>
            {ranked.map(({ algorithm, meanRank, series }) => (
              <tr key={algorithm}>
                <th scope="row">
                  <SeriesName series={series} name={algorithm} />
                </th>
                <td>{decimal(meanRank, 2)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <small>
        On each puzzle, rank 1 goes to the lowest ERT. Those that never solve it follow, by mean penalty.
      </small>
    </Panel>
  );
}
