/** Raise this whenever a seed's results change. A test pins them. */
export const ENGINE_VERSION = 1;
