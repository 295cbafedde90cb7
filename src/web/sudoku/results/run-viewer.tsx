import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { z } from 'zod';
import type { Page } from '../../../contracts/common.ts';
import type { Experiment, Trial, TrialDetail } from '../../../contracts/experiments.ts';
import type { Measures, Report } from '../../../contracts/report.ts';
import { useGet } from '../../api/use-reply.ts';
import { Awaited } from '../../ui/failure.tsx';
import { type Choice, SelectField } from '../../ui/fields.tsx';
import { Panel } from '../../ui/layout.tsx';
import { Stepper } from '../../ui/stepper.tsx';
import { EXPERIMENTS } from '../experiments.ts';
import { TrialView } from './trial-view.tsx';

type Run = z.output<typeof Trial>;

const MOST_LISTED = 1000;

interface Props {
  experiment: Experiment;
  puzzle: Report['puzzles'][number];
  puzzleStale: boolean;
  puzzleChoice: ComponentChildren;
}

/** A solved run's archive is only the solution, so an unsolved one has more to show. */
function hasOpenArchive({ archiveSize, solved, runs }: Measures): boolean {
  return archiveSize !== null && solved < runs;
}

export function RunViewer({ experiment, puzzle, puzzleStale, puzzleChoice }: Props): VNode {
  const [label, setLabel] = useState<string>();
  const [chosen, setChosen] = useState<number>();
  const started = puzzle.algorithms.filter(({ best }) => best);
  const fullestFirst = started.toSorted((a, b) => (b.archiveSize ?? 0) - (a.archiveSize ?? 0));
  const row = started.find(({ algorithm }) => algorithm === label) ?? fullestFirst[0];
  const best = row.best as Run;
  const path = `${EXPERIMENTS}/${experiment.id}/trials`;

  const firstIndex = best.index - best.run + 1;
  const limit = Math.min(experiment.request.runs, MOST_LISTED);
  const list = useGet<Page<Run>>(`${path}?cursor=${firstIndex}&limit=${limit}`, String(row.runs));
  const listed = (list.data?.items ?? []).filter(({ index, run }) => index - run + 1 === firstIndex);
  const runs = listed.some(({ index }) => index === best.index) ? listed : [...listed, best];
  const opening = (hasOpenArchive(row) && runs.find(({ solved }) => !solved)) || best;
  const current = runs.find(({ index }) => index === chosen) ?? opening;
  const detail = useGet<TrialDetail>(listed.length > 0 || !list.stale ? `${path}/${current.index}` : null);

  const choiceOf = ({ index, run, solved }: Run): Choice => [
    String(index),
    `${run}: ${solved ? 'solved' : 'unsolved'}${index === best.index ? ', best' : ''}`,
  ];
  return (
    <Panel
      title="Inside a run"
      stale={puzzleStale || detail.stale}
      tools={
        <>
          {puzzleChoice}
          <SelectField
            label="Algorithm"
            value={row.algorithm}
            choices={started.map(({ algorithm }) => algorithm)}
            onChange={setLabel}
          />
          <Stepper
            noun="run"
            position={runs.findIndex(({ index }) => index === current.index)}
            count={runs.length}
            onChange={(i): void => setChosen(runs[i].index)}
          >
            <SelectField
              label="Run"
              value={String(current.index)}
              choices={runs.map(choiceOf)}
              onChange={(index): void => setChosen(Number(index))}
            />
          </Stepper>
        </>
      }
    >
      {list.error && <Awaited {...list} />}
      {!list.error && (!detail.data || detail.error) && <Awaited {...detail} />}
      {detail.data && <TrialView key={detail.data.index} trial={detail.data} />}
    </Panel>
  );
}
