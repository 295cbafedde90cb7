import type { VNode } from 'preact';
import type { Measures } from '../../../contracts/report.ts';
import { grouped } from '../../../text/wording.ts';
import { SeriesName } from '../../charts/series.tsx';
import { compact, decimal, duration, NOTHING, percent } from '../../format.ts';
import { Panel, Scroller } from '../../ui/layout.tsx';

type Columns = Record<string, (row: Measures) => string | VNode>;

const ALL_RUNS: Columns = {
  'Solution rate': ({ runs, solved, solutionRate, solutionRateInterval: { low, high } }) =>
    runs === 0 ? (
      NOTHING
    ) : (
      <>
        <b>{percent(solutionRate)}</b>
        <small>
          {`${grouped(solved)}/${grouped(runs)}`}{' '}
          <span class="interval">
            ({percent(low)}–{percent(high)})
          </span>
        </small>
      </>
    ),
  ERT: ({ ert, ertInterval: { low, high } }) =>
    ert === null ? (
      NOTHING
    ) : (
      <>
        <b>{decimal(ert)}</b>
        <small>{[low, high].map((end) => (end === null ? '∞' : compact(end))).join('–')}</small>
      </>
    ),
  'Mean time': ({ runs, runtimeMs }) => (runs === 0 ? NOTHING : duration(runtimeMs / runs)),
};

const BEST_RUN: Columns = {
  Penalty: ({ best }) => decimal(best?.metrics.penalty ?? null),
  'Valid groups': ({ best }) => (best ? `${best.metrics.validGroups}/27` : NOTHING),
  'Duplicate excess': ({ best }) => decimal(best?.metrics.duplicateExcess ?? null),
  'Worst group': ({ best }) => decimal(best?.metrics.worstGroup ?? null),
  Time: ({ best }) => (best ? duration(best.runtimeMs) : NOTHING),
};

const ARCHIVES: Columns = {
  Size: ({ archiveSize }) => decimal(archiveSize, 1),
  Convergence: ({ convergence }) => decimal(convergence, 2),
  Spread: ({ spread }) => decimal(spread, 2),
  'Non-dominated': ({ nonDominatedShare: share }) => (share === null ? NOTHING : percent(share)),
};

export function ComparisonTable({ rows }: { rows: Measures[] }): VNode {
  return (
    <>
      <MeasureTable
        label="Results by algorithm"
        rows={rows}
        groups={{ 'All runs': ALL_RUNS, 'Best run': BEST_RUN }}
      />
      <small>
        ERT is the expected running time: all evaluations spent, per solved run. Ranges are 95% intervals.
        {rows.some((row) => row.propagating) && ' † deduces digits as it goes, so compare it by time.'}
      </small>
    </>
  );
}

export function ArchiveTable({ rows, stale }: { rows: Measures[]; stale: boolean }): VNode {
  return (
    <Panel
      title="Archives"
      stale={stale}
      note="Convergence is the distance from the solution. When most of a population is non-dominated, selection has little to go by."
    >
      <MeasureTable label="Archives by algorithm" rows={rows} groups={{ 'Mean over the runs': ARCHIVES }} />
    </Panel>
  );
}

function MeasureTable(props: { label: string; rows: Measures[]; groups: Record<string, Columns> }): VNode {
  const groups = Object.entries(props.groups);
  const columns = groups.flatMap(([, members]) =>
    Object.entries(members).map(([title, cell], i) => ({ title, cell, edge: i === 0 ? 'edge' : undefined })),
  );
  return (
    <Scroller label={props.label}>
      <table class="figures">
        <thead>
          <tr class="groups">
            <td />
            {groups.map(([title, members]) => (
              <th key={title} scope="colgroup" class="edge" colSpan={Object.keys(members).length}>
                {title}
              </th>
            ))}
          </tr>
          <tr>
            <th scope="col">Algorithm</th>
            {columns.map(({ title, edge }) => (
              <th key={title} scope="col" class={edge}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row, i) => (
            <tr key={row.algorithm}>
              <th scope="row">
                <SeriesName series={i} name={row.algorithm + (row.propagating ? ' †' : '')} />
              </th>
              {columns.map(({ title, cell, edge }) => (
                <td key={title} class={edge}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
