import type { VNode } from 'preact';
import type { Catalogue } from '../../contracts/catalogue.ts';
import type { Experiment } from '../../contracts/experiments.ts';
import { counted, grouped } from '../../text/wording.ts';
import { goTo } from '../address.ts';
import { send } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { useGet } from '../api/use-reply.ts';
import { Button } from '../ui/button.tsx';
import { Awaited, Failure } from '../ui/failure.tsx';
import { PageHead } from '../ui/layout.tsx';
import { keep } from '../ui/use-kept.ts';
import { EXPERIMENTS, isActive, puzzleCount } from './experiments.ts';
import { draftOf, KEPT_DRAFT } from './form/draft.ts';
import { Progress } from './progress.tsx';
import { Results } from './results/results.tsx';
import { Status } from './status.tsx';
import { useExperiment } from './use-experiment.ts';

export function ExperimentPage({ id }: { id: string }): VNode {
  const { experiment, error, reload } = useExperiment(encodeURIComponent(id));
  return (
    <>
      <a class="back" href="#/sudoku">
        ← All experiments
      </a>
      {experiment && <Head experiment={experiment} />}
      {(error || !experiment) && <Awaited error={error} reload={reload} />}
      {experiment && isActive(experiment) && <Progress experiment={experiment} />}
      {experiment && <Notices experiment={experiment} />}
      {experiment && experiment.progress.completed > 0 && <Results experiment={experiment} />}
    </>
  );
}

function Head({ experiment }: { experiment: Experiment }): VNode {
  const { id, status, request } = experiment;
  const catalogue = useGet<Catalogue>('sudoku/catalogue').data;
  const draft = catalogue && draftOf(request, catalogue);
  const removal = useAction();
  const design = [
    `${counted(puzzleCount(experiment), 'puzzle')} × ${counted(request.algorithms.length, 'algorithm')} × ${counted(request.runs, 'run')}`,
    `${counted(request.budget, 'evaluation')} each`,
    `population ${request.populationSize}`,
    ...(request.preprocess === 'none' ? [] : [`preprocessing: ${request.preprocess}`]),
    `seed ${request.seed}`,
  ];

  function edit(): void {
    keep(KEPT_DRAFT, draft);
    goTo('#/sudoku/design');
  }

  async function remove(): Promise<void> {
    if (!confirm('Delete this experiment and its results?')) return;
    await send(`${EXPERIMENTS}/${id}`, { method: 'DELETE' });
    goTo('#/sudoku');
  }

  return (
    <>
      <PageHead
        title={request.name ?? `Experiment ${id.slice(0, 8)}`}
        note={
          <>
            <span role="status">
              <Status status={status} />
            </span>{' '}
            {design.join(' · ')}
          </>
        }
        tools={
          <>
            {draft && <Button onClick={edit}>Edit a copy</Button>}
            <Button onClick={(): Promise<void> => removal.run(remove)}>Delete</Button>
          </>
        }
      />
      <Failure error={removal.error} />
    </>
  );
}

function Notices({ experiment: { status, error, warnings, progress } }: { experiment: Experiment }): VNode {
  const cancelled = `Cancelled after ${grouped(progress.completed)} of ${counted(progress.total, 'trial')}.`;
  return (
    <>
      {error && <p class="notice bad">{error}</p>}
      {[...(status === 'cancelled' ? [cancelled] : []), ...warnings].map((text) => (
        <p key={text} class="notice">
          {text}
        </p>
      ))}
    </>
  );
}
