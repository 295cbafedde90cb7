// The memory layout that the kernel and the TypeScript side agree on. Both compilers read this file.
// Fixed tables have room for the largest board. A page that is never touched costs no memory.

export const MAX_SIZE = 64;
export const MAX_CELLS = MAX_SIZE * MAX_SIZE;
export const MAX_UNITS = 3 * MAX_SIZE;
export const MAX_POPULATION = 10000;
export const MAX_ARCHIVE = 200;
export const MAX_SWAPS = 65535;

/** The kernel works on this many members at once. */
export const LANES = 16;
/** Belief propagation runs this many independent searches at once. */
export const REPLICAS = 4;
/** Longer permutations, which only `token` makes, are drawn and decoded one member at a time. */
export const MAX_LANE_WIDTH = 81;

// A member is one record: its cost, its penalty, its objective vector, and then 16 bits of token per position.
/** 32 bits. Selection prefers the lower cost: the objective itself, or Pareto depth and then crowding. */
export const COST_AT = 0;
/** 32 bits. */
export const PENALTY_AT = 4;
/** 16 bits per component, padded with zeros to at least two whole vectors. */
export const VECTOR_AT = 16;
