import { useEffect, useRef, useState } from 'preact/hooks';
import type { Experiment } from '../../../contracts/experiments.ts';
import type { Report } from '../../../contracts/report.ts';
import { type Reply, useGet } from '../../api/use-reply.ts';
import { EXPERIMENTS, isActive } from '../experiments.ts';
import type { By } from '../measure.ts';

interface Pages {
  /** It has the overall results. */
  first: Reply<Report>;
  /** That of the chosen puzzle. */
  page: Reply<Report>;
  version: string;
}

/** Once the experiment has ended, a page that was read while it ran counts as stale. */
export function useReport(experiment: Experiment, by: By, position: number): Pages {
  const version = useReportVersion(experiment);
  const path = `${EXPERIMENTS}/${experiment.id}/report?limit=1&by=${by}`;
  const [first, later] = [
    useGet<Report>(path, version),
    useGet<Report>(position > 0 ? `${path}&cursor=${position}` : null, version),
  ].map((reply) => ({ ...reply, stale: isActive(experiment) ? reply.stale : reply.behind }));
  return { first, page: position > 0 ? { ...later, data: later.data ?? first.data } : first, version };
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
