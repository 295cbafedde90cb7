import type { VNode } from 'preact';
import type { Catalogue } from '../../../contracts/catalogue.ts';
import { grouped } from '../../../text/wording.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { binder, SelectField, TextField } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { useKept } from '../../ui/use-kept.ts';
import { startExperiment } from '../experiments.ts';
import { AlgorithmList } from './algorithm-list.tsx';
import { type Draft, firstDraft, KEPT_DRAFT, requestOf } from './draft.ts';
import { PuzzlePicker } from './puzzle-picker.tsx';

export function ExperimentForm({ catalogue }: { catalogue: Catalogue }): VNode {
  const [draft, setDraft] = useKept(KEPT_DRAFT, () => firstDraft(catalogue));
  const start = useAction();
  const change = (changes: Partial<Draft>): void => setDraft((before) => ({ ...before, ...changes }));
  const bind = binder(draft, change);
  const { defaults, preprocess } = catalogue;

  return (
    <Form
      error={start.error}
      onSubmit={(): Promise<void> => start.run(() => startExperiment(requestOf(draft, catalogue)))}
    >
      <PuzzlePicker catalogue={catalogue} draft={draft} change={change} />
      <AlgorithmList
        catalogue={catalogue}
        algorithms={draft.algorithms}
        onChange={(algorithms): void => {
          // Faults go by position, so after a removal they would sit beside the wrong algorithm.
          if (algorithms.length < draft.algorithms.length) start.clearError();
          change({ algorithms });
        }}
      />
      <fieldset class="step">
        <legend>Settings for all</legend>
        <div class="fields">
          <TextField
            label="Budget"
            numeric
            {...bind('budget')}
            placeholder={grouped(defaults.budget)}
            hint="Evaluations in a run."
          />
          <TextField
            label="Runs"
            numeric
            {...bind('runs')}
            placeholder={defaults.runs}
            hint="Per puzzle and algorithm."
          />
          <TextField
            label="Population"
            numeric
            {...bind('populationSize')}
            placeholder={defaults.populationSize}
          />
          <SelectField
            label="Preprocessing"
            {...bind('preprocess')}
            choices={preprocess.map(({ name }) => name)}
            hint={preprocess.find(({ name }) => name === draft.preprocess)?.description}
          />
          <TextField
            label="Seed"
            numeric
            {...bind('seed')}
            placeholder="random"
            hint="The same seed gives the same results."
          />
          <TextField label="Name" {...bind('name')} hint="To find it again." />
        </div>
      </fieldset>
      <div class="row">
        <Button type="submit" class="primary" inactive={start.busy}>
          Start the experiment
        </Button>
      </div>
    </Form>
  );
}
