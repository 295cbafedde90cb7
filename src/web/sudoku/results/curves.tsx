import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Measures } from '../../../contracts/report.ts';
import { counted } from '../../../text/wording.ts';
import { Chart, type Plot } from '../../charts/chart.tsx';
import { SeriesName } from '../../charts/series.tsx';
import { decimal, percent } from '../../format.ts';
import { Panel } from '../../ui/layout.tsx';
import { type Curve, ecdfPlot, penaltyPlot } from './curve-plots.ts';

/** More curves than these cannot be read, so the rest start switched off. */
const FIRST_SHOWN = 8;

export function Curves({ rows, stale }: { rows: Measures[]; stale: boolean }): VNode {
  const [shown, setShown] = useState(() => rows.map((_, i) => i < FIRST_SHOWN));
  const curves = rows
    .map((row, series) => ({ row, series }))
    .filter(({ row, series }) => shown[series] && row.runs > 0);
  const evaluations = rows.find((row) => row.runs > 0)?.ecdf.map((point) => point.evaluations) ?? [];
  const subject = [rows, shown];

  function readout(index: number, value: (curve: Curve) => string): VNode {
    return (
      <>
        <b>After {counted(evaluations[index], 'evaluation')}</b>
        {curves.map((curve) => (
          <p key={curve.series}>
            <SeriesName series={curve.series} name={curve.row.algorithm} /> {value(curve)}
          </p>
        ))}
      </>
    );
  }

  return (
    <Panel title="Progress of the search" stale={stale}>
      <div class="halves">
        <figure>
          <figcaption>
            <b>Best penalty</b> The median run, with a band between the quartiles.
          </figcaption>
          <Chart
            label="Best penalty against evaluations"
            subject={subject}
            plot={(): Plot => penaltyPlot(curves, evaluations)}
            readout={(i): VNode => readout(i, ({ row }) => decimal(row.convergenceCurve[i].median))}
          />
        </figure>
        <figure>
          <figcaption>
            <b>Runs solved (ECDF)</b> Further left is quicker, and higher is surer.
          </figcaption>
          <Chart
            label="Share of runs solved against evaluations"
            subject={subject}
            plot={(): Plot => ecdfPlot(curves, evaluations)}
            readout={(i): VNode => readout(i, ({ row }) => percent(row.ecdf[i].share))}
          />
        </figure>
      </div>
      <fieldset class="legend" aria-label="Curves to show">
        {rows.map(({ algorithm }, i) => (
          <label key={algorithm}>
            <input
              type="checkbox"
              checked={shown[i]}
              onChange={(): void => setShown(shown.with(i, !shown[i]))}
            />
            <SeriesName series={i} name={algorithm} />
          </label>
        ))}
      </fieldset>
    </Panel>
  );
}
