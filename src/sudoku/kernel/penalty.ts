// The weights of the penalty's terms. Both compilers read this file. Even at 64×64 a penalty fits 31 bits.

export const EXCESS_WEIGHT = 100000;
export const INVALID_WEIGHT = 1000;
export const SQUARED_WEIGHT = 10;
