// The memory layout that the kernel and the TypeScript side agree on. Both compilers read this file.

export const MAX_POPULATION = 10000;
export const MAX_ARCHIVE = 200;
export const MAX_COMPONENTS = 9;
/** Above every objective component and every sum of components. */
export const MAX_VALUE = 2048;

/** A member is one record: a token per position, then its objective vector, penalty and cost. */
export const MEMBER_BYTES = 128;
/** 16 bits per component. */
export const VECTOR_AT = 96;
/** 32 bits. */
export const PENALTY_AT = 116;
/** 32 bits. Selection prefers the lower cost: the objective itself, or Pareto depth and then crowding. */
export const COST_AT = 120;

/** Bytes in an array with one entry per cell or position, padded to whole vectors. */
export const ROW_BYTES = 96;

export const PENALTY = 0;
export const DUPLICATES = 1;
export const ROW_COLUMN = 2;
export const BANDS_STACKS = 3;
export const BLOCK_RESPONSIBILITY = 4;
export const DIGIT_CONFLICTS = 5;
export const WORST_TOTAL = 6;
export const INVALID_SEVERITY = 7;

// How the sampler walks a group, and what selects its row of weights.
/** Positions in random order; a row per position. */
export const NODES_SHUFFLED = 0;
/** Positions in order; a row per position. */
export const NODES_IN_ORDER = 1;
/** Round the group from a random position; a row per preceding token. */
export const EDGES = 2;

export const EXCESS_WEIGHT = 100000;
export const INVALID_WEIGHT = 1000;
export const SQUARED_WEIGHT = 10;

export const MAX_SWAPS = (81 * 80) / 2;
/** A swap touches at most six groups, and changes the excess of each by at most one. */
export const MAX_CHANGE = 6;
/**
 * When clashes are avoided, a swap that makes one is redrawn up to this many times, and then taken.
 * Forbidding it outright would cut off boards that can only be reached by way of a clash.
 */
export const REDRAWS = 8;
