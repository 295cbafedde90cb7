import type { VNode } from 'preact';
import type { ExperimentState } from '../../contracts/experiments.ts';
import { inWords } from '../format.ts';

export function Status({ status }: Pick<ExperimentState, 'status'>): VNode {
  return <span class={`status ${status}`}>{inWords(status)}</span>;
}
