import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ExperimentPage } from '../../contracts/experiments.ts';
import { counted } from '../../text/wording.ts';
import { experimentAddress } from '../address.ts';
import { useGet } from '../api/use-reply.ts';
import { moment } from '../format.ts';
import { Button } from '../ui/button.tsx';
import { Awaited } from '../ui/failure.tsx';
import { Panel } from '../ui/layout.tsx';
import { EXPERIMENTS, isActive } from './experiments.ts';
import { Status } from './status.tsx';

const PAGE_SIZE = 8;
const REFRESH_MS = 3000;

export function History(): VNode {
  const [cursors, setCursors] = useState<string[]>([]);
  const reply = useGet<ExperimentPage>(
    `${EXPERIMENTS}?limit=${PAGE_SIZE}${cursors.length > 0 ? `&cursor=${cursors.at(-1)}` : ''}`,
  );
  const page = reply.data;
  const older = page?.nextCursor;

  useEffect(() => {
    const timer = page?.items.some(isActive) ? setTimeout(reply.reload, REFRESH_MS) : undefined;
    return (): void => clearTimeout(timer);
  }, [page]);

  return (
    <Panel title="Past experiments">
      {(!page || reply.error) && <Awaited {...reply} />}
      {page?.items.length === 0 && <p class="note">None yet. Each one you start is kept here.</p>}
      <ul class="history">
        {page?.items.map(({ id, name, algorithms, puzzles, runs, status, createdAt }) => (
          <li key={id}>
            <a href={experimentAddress(id)}>{name ?? algorithms.join(', ')}</a>
            <Status status={status} />
            <small>
              {counted(puzzles, 'puzzle')} × {counted(algorithms.length, 'algorithm')} ×{' '}
              {counted(runs, 'run')}
              <br />
              {moment(createdAt)}
            </small>
          </li>
        ))}
      </ul>
      {(older || cursors.length > 0) && (
        <div class="row">
          <Button inactive={cursors.length === 0} onClick={(): void => setCursors(cursors.slice(0, -1))}>
            Newer
          </Button>
          <Button
            inactive={!older || reply.stale}
            onClick={(): void => setCursors([...cursors, older as string])}
          >
            Older
          </Button>
        </div>
      )}
    </Panel>
  );
}
