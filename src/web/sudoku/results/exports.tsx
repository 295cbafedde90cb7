import type { VNode } from 'preact';
import type { ExportFormat } from '../../../contracts/experiments.ts';
import { download } from '../../api/client.ts';
import { useAction } from '../../api/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Panel } from '../../ui/layout.tsx';
import { EXPERIMENTS } from '../experiments.ts';

const FORMATS: Record<ExportFormat, string> = {
  csv: 'CSV',
  jsonl: 'JSON Lines',
  iohanalyzer: 'IOHanalyzer',
  markdown: 'Markdown',
  latex: 'LaTeX',
};

export function Exports({ id }: { id: string }): VNode {
  const saving = useAction();
  return (
    <Panel
      title="Export"
      note="CSV and JSON Lines have a line per trial, and IOHanalyzer the progress of each run. Markdown and LaTeX are the report as tables."
    >
      <div class="row">
        {Object.entries(FORMATS).map(([format, title]) => (
          <Button
            key={format}
            inactive={saving.busy}
            onClick={(): Promise<void> =>
              saving.run(() => download(`${EXPERIMENTS}/${id}/export?format=${format}`))
            }
          >
            {title}
          </Button>
        ))}
      </div>
      <Failure error={saving.error} />
    </Panel>
  );
}
