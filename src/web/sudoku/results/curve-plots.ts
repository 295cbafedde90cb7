import uPlot from 'uplot';
import type { Measures } from '../../../contracts/report.ts';
import { colourOf, type Plot } from '../../charts/chart.tsx';
import { lookOf } from '../../charts/series.tsx';
import { compact, percent } from '../../format.ts';

/** An algorithm on the charts. Its `series` is its place in the experiment, and fixes its look. */
export interface Curve {
  series: number;
  row: Measures;
}

const MARKER_EVERY = 7;
const STEPS = uPlot.paths.stepped?.({ align: 1 });
const BAND_OPACITY = '24';

export function penaltyPlot(curves: Curve[], evaluations: number[]): Plot {
  const quartile = (name: 'q1' | 'median' | 'q3'): number[][] =>
    curves.map(({ row }) => row.convergenceCurve.map((point) => point[name]));
  const { length } = curves;
  const edges = Array.from({ length: 2 * length }, () => ({ width: 0, points: { show: false } }));
  const lines = linesOf(curves);
  return {
    ...lines,
    data: [evaluations, ...quartile('median'), ...quartile('q3'), ...quartile('q1')],
    series: [...lines.series, ...edges],
    bands: curves.map(({ series }, i) => ({
      series: [1 + length + i, 1 + 2 * length + i],
      fill: colourOf(lookOf(series).colour) + BAND_OPACITY,
    })),
    ...penaltyAxes(evaluations),
  };
}

/** One run's improvements, as `[evaluations, penalty]` columns. */
export function tracePlot(data: [number[], number[]]): Plot {
  const line = { stroke: colourOf('--accent'), width: 2, paths: STEPS, points: { show: false } };
  return { data, series: [{}, line], ...penaltyAxes(data[0]) };
}

function penaltyAxes(evaluations: number[]): Pick<Plot, 'scales' | 'axes'> {
  return {
    scales: { x: evaluationScale(evaluations), y: { range: (_plot, _least, most) => [0, 1.04 * most || 1] } },
    axes: [evaluationAxis(), { label: 'Penalty', values: (_plot, ticks) => ticks.map(compact) }],
  };
}

export function ecdfPlot(curves: Curve[], evaluations: number[]): Plot {
  const lines = linesOf(curves, STEPS);
  return {
    ...lines,
    data: [evaluations, ...curves.map(({ row }) => row.ecdf.map(({ share }) => share))],
    scales: { x: evaluationScale(evaluations), y: { range: [-0.01, 1.02] } },
    axes: [
      evaluationAxis(),
      { label: 'Runs solved', splits: [0, 0.25, 0.5, 0.75, 1], values: (_plot, ticks) => ticks.map(percent) },
    ],
  };
}

function linesOf(curves: Curve[], paths?: uPlot.Series.PathBuilder): Pick<Plot, 'series' | 'hooks'> {
  const lines = curves.map(({ series }) => {
    const { colour, dash } = lookOf(series);
    const scaled = dash.map((length) => length * devicePixelRatio);
    return {
      stroke: colourOf(colour),
      width: 2,
      dash: scaled,
      points: { show: false },
      ...(paths && { paths }),
    };
  });
  return {
    series: [{}, ...lines],
    hooks: { draw: [(plot): void => drawMarkers(plot, curves)] },
  };
}

function evaluationScale(evaluations: number[]): uPlot.Scale {
  return { time: false, distr: 3, range: () => [1, Math.max(10, ...evaluations)] };
}

function evaluationAxis(): uPlot.Axis {
  return {
    label: 'Evaluations',
    splits: (_plot, _axis, _least, most) =>
      Array.from({ length: Math.floor(Math.log10(most)) + 1 }, (_, power) => 10 ** power),
    filter: (_plot, ticks) => ticks,
    values: (_plot, ticks) => ticks.map(compact),
  };
}

/** Each curve has its markers at different checkpoints, so that curves which coincide all stay visible. */
function drawMarkers(plot: uPlot, curves: Curve[]): void {
  const { ctx, data } = plot;
  curves.forEach(({ series }, i) => {
    const { colour, marker } = lookOf(series);
    const shape = new Path2D(marker);
    ctx.save();
    ctx.fillStyle = colourOf(colour);
    for (let at = (2 * i) % Math.min(MARKER_EVERY, data[0].length); at < data[0].length; at += MARKER_EVERY) {
      const x = plot.valToPos(data[0][at], 'x', true);
      const y = plot.valToPos(data[i + 1][at] ?? 0, 'y', true);
      ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, x, y);
      ctx.fill(shape);
    }
    ctx.restore();
  });
}
