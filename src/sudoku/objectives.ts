import type { EncodingName } from './encoding.ts';
import * as layout from './kernel/layout.ts';

interface Objective {
  description: string;
  components: string[];
  /** Whether it looks only at rows and columns, and so needs one more component where boxes can be wrong. */
  blindToBoxes?: boolean;
  /** Its number in the kernel, which computes it. */
  code: number;
}

const numbered = (name: string, count: number): string[] =>
  Array.from({ length: count }, (_, i) => `${name} ${i + 1}`);

const DEFINITIONS = {
  penalty: {
    description: '100000·duplicateExcess + 1000·invalidGroups + 10·squaredExcess + worstGroup.',
    components: ['penalty'],
    code: layout.PENALTY,
  },
  duplicates: {
    description: 'The duplicate excess alone, as in most papers.',
    components: ['duplicate excess'],
    code: layout.DUPLICATES,
  },
  'row-column': {
    description: 'The excess in rows, and in columns.',
    components: ['rows', 'columns'],
    blindToBoxes: true,
    code: layout.ROW_COLUMN,
  },
  'bands-stacks': {
    description: 'The row excess of each band, and the column excess of each stack.',
    components: [...numbered('band', 3), ...numbered('stack', 3)],
    blindToBoxes: true,
    code: layout.BANDS_STACKS,
  },
  'block-responsibility': {
    description: 'For each box, its own excess plus its pairs of equal digits with other boxes along a line.',
    components: numbered('box', 9),
    code: layout.BLOCK_RESPONSIBILITY,
  },
  'digit-conflicts': {
    description: 'The excess of each digit.',
    components: numbered('digit', 9),
    code: layout.DIGIT_CONFLICTS,
  },
  'worst-total': {
    description: 'The excess of the worst group, and of all groups.',
    components: ['worst group', 'duplicate excess'],
    code: layout.WORST_TOTAL,
  },
  'invalid-severity': {
    description: 'The number of invalid groups, and the squared excess.',
    components: ['invalid groups', 'squared excess'],
    code: layout.INVALID_SEVERITY,
  },
} satisfies Record<string, Objective>;

export type ObjectiveName = keyof typeof DEFINITIONS;
export const OBJECTIVES: Record<ObjectiveName, Objective> = DEFINITIONS;
export const OBJECTIVE_NAMES = Object.keys(OBJECTIVES) as ObjectiveName[];

/** The names of the objective's components under this encoding. */
export function componentsOf(objective: ObjectiveName, encoding: EncodingName): string[] {
  const { components, blindToBoxes } = OBJECTIVES[objective];
  return blindToBoxes && encoding === 'token' ? [...components, 'boxes'] : components;
}

export function isScalar(objective: ObjectiveName): boolean {
  return OBJECTIVES[objective].components.length === 1;
}
