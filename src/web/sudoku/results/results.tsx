import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Experiment } from '../../../contracts/experiments.ts';
import type { Report } from '../../../contracts/report.ts';
import { counted } from '../../../text/wording.ts';
import { useGet } from '../../api/use-reply.ts';
import { Awaited, Failure } from '../../ui/failure.tsx';
import { Panel } from '../../ui/layout.tsx';
import { EXPERIMENTS, isActive, puzzleCount } from '../experiments.ts';
import { ArchiveTable, ComparisonTable } from './comparison-table.tsx';
import { Curves } from './curves.tsx';
import { Exports } from './exports.tsx';
import { PuzzleChoice } from './puzzle-choice.tsx';
import { RunViewer } from './run-viewer.tsx';
import { Friedman, Pairwise } from './significance.tsx';

export function Results({ experiment }: { experiment: Experiment }): VNode {
  const puzzles = puzzleCount(experiment);
  const [chosen, setChosen] = useState<number>();
  const [prefersTogether, setTogether] = useState(true);
  // The last puzzle is usually the hardest, and so tells the algorithms apart best.
  const position = chosen ?? (experiment.status === 'completed' ? puzzles - 1 : 0);
  const version = useReportVersion(experiment);
  const path = `${EXPERIMENTS}/${experiment.id}/report?limit=1`;
  const first = useGet<Report>(path, version);
  const later = useGet<Report>(position > 0 ? `${path}&cursor=${position}` : null, version);
  const page = position > 0 ? later : first;
  const puzzle = (page.data ?? first.data)?.puzzles[0];
  const overall = first.data?.overall;
  if (!overall) return <Awaited {...first} />;

  // On one puzzle all runs compare fairly, so it stands in until there is something to pool.
  const canPool = puzzles > 1 && overall.pooled.runs > 0;
  const together = prefersTogether && canPool;
  const measures = together ? overall.algorithms : puzzle?.algorithms;
  const { runs, puzzles: pooledPuzzles } = overall.pooled;
  const pooling =
    together && runs < puzzles * experiment.request.runs
      ? `Only what every algorithm has finished: ${counted(runs, 'run')} of each, on ${counted(pooledPuzzles, 'puzzle')}.`
      : undefined;
  const unreached = <p class="note">No run on this puzzle has finished.</p>;
  const measuresStale = !together && page.stale;
  const choice = { experiment, position, onChange: setChosen };
  return (
    <>
      <Failure error={page.error} retry={page.reload} />
      <Panel
        title="Comparison"
        note={pooling}
        stale={measuresStale}
        tools={
          puzzles > 1 && (
            <PuzzleChoice {...choice} together={together} onTogether={canPool ? setTogether : undefined} />
          )
        }
      >
        {measures ? <ComparisonTable rows={measures} /> : unreached}
      </Panel>
      {measures && <Curves rows={measures} stale={measuresStale} />}
      <div class="side-by-side">
        {experiment.request.algorithms.length > 1 && (
          <Panel
            title="Is the difference real?"
            stale={page.stale}
            tools={puzzles > 1 && <PuzzleChoice {...choice} />}
          >
            {puzzle ? <Pairwise puzzle={puzzle.puzzle} tests={puzzle.pairwise} /> : unreached}
          </Panel>
        )}
        {overall.friedman && <Friedman test={overall.friedman} />}
        {measures?.some((row) => row.archiveSize !== null) && (
          <ArchiveTable rows={measures} stale={measuresStale} />
        )}
      </div>
      {puzzle && (
        <RunViewer
          experiment={experiment}
          puzzle={puzzle}
          puzzleStale={page.stale}
          puzzleChoice={puzzles > 1 && <PuzzleChoice {...choice} />}
        />
      )}
      <Exports id={experiment.id} />
    </>
  );
}

/** Changes when the report is worth reading again. It is made from every trial, so a large one is read seldom. */
function useReportVersion(experiment: Experiment): string {
  const { completed } = experiment.progress;
  const latest = useRef(completed);
  latest.current = completed;
  const [reported, setReported] = useState(completed);
  const active = isActive(experiment);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const tick = (): void => {
      setReported(latest.current);
      timer = setTimeout(tick, 2000 + latest.current / 2);
    };
    if (active) tick();
    return (): void => clearTimeout(timer);
  }, [active]);
  return active ? String(reported) : 'final';
}
