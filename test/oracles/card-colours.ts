// Dichromacy on linear RGB, from Machado, Oliveira and Fernandes (2009), at severity 1.
export const VISIONS = {
  normal: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  protanopia: [
    [0.152286, 1.052583, -0.204868],
    [0.114503, 0.786281, 0.099216],
    [-0.003882, -0.048116, 1.051998],
  ],
  deuteranopia: [
    [0.367322, 0.860646, -0.227968],
    [0.280085, 0.672501, 0.047413],
    [-0.01182, 0.04294, 0.968881],
  ],
  tritanopia: [
    [1.255528, -0.076749, -0.178779],
    [-0.078411, 0.930809, 0.147602],
    [0.004733, 0.691367, 0.3039],
  ],
};

// Björn Ottosson's Oklab, in which distance follows perceived difference.
const TO_CONES = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];
const TO_OKLAB = [
  [0.2104542553, 0.793617785, -0.0040720468],
  [1.9779984951, -2.428592205, 0.4505937099],
  [0.0259040371, 0.7827717662, -0.808675766],
];

const times = (matrix, vector) =>
  matrix.map((row) => row.reduce((sum, weight, i) => sum + weight * vector[i], 0));

function seen(hex, vision) {
  const linear = [...Buffer.from(hex.slice(1), 'hex')].map((byte) =>
    byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
  );
  const clamped = times(vision, linear).map((light) => Math.min(1, Math.max(0, light)));
  return times(TO_OKLAB, times(TO_CONES, clamped).map(Math.cbrt));
}

/** How far apart the two most alike colours look. Black to white is 1. */
export function closestPair(palette, vision) {
  const points = palette.map((hex) => seen(hex, vision));
  return Math.min(
    ...points.flatMap((a, i) => points.slice(0, i).map((b) => Math.hypot(...a.map((x, j) => x - b[j])))),
  );
}
