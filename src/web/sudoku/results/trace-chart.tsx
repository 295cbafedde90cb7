import type { VNode } from 'preact';
import type { TrialDetail } from '../../../contracts/experiments.ts';
import { counted, grouped } from '../../../text/wording.ts';
import { Chart, type Plot } from '../../charts/chart.tsx';
import { tracePlot } from './curve-plots.ts';

export function TraceChart({ trial }: { trial: TrialDetail }): VNode {
  if (trial.solvedWithoutSearch) return <p class="note">No blank was left to search.</p>;
  const points = [...trial.trace, { evaluations: trial.evaluations, penalty: trial.metrics.penalty }];
  return (
    <figure>
      <figcaption>
        <b>Improvements</b> With several objectives, the run’s archive is shown here instead.
      </figcaption>
      <Chart
        label="Best penalty of this run against evaluations"
        subject={[trial]}
        plot={(): Plot => tracePlot([points.map((at) => at.evaluations), points.map((at) => at.penalty)])}
        readout={(i): string =>
          `${grouped(points[i].penalty)} after ${counted(points[i].evaluations, 'evaluation')}`
        }
      />
    </figure>
  );
}
