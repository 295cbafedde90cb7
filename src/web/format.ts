const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const NOTHING = '–';

export function decimal(value: number | null, places = 0): string {
  if (value === null) return NOTHING;
  return value.toLocaleString('en-US', { minimumFractionDigits: places, maximumFractionDigits: places });
}

export function compact(value: number): string {
  return COMPACT.format(value);
}

/** Only all is 100%, and only none is 0%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share > 0.999 && share < 1) return '>99.9%';
  return `${Number((100 * share).toFixed(share < 0.01 || share > 0.99 ? 1 : 0))}%`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${decimal(ms, ms < 10 ? 1 : 0)} ms`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${decimal(ms / 1000, seconds < 10 ? 1 : 0)} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${decimal(Math.floor(seconds / 3600))} h ${Math.floor(seconds / 60) % 60} min`;
}

export function moment(timestamp: string): string {
  return MOMENT.format(new Date(timestamp));
}

/** `learningRate` → `Learning rate`. */
export function inWords(name: string): string {
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words[0].toUpperCase() + words.slice(1);
}

/** Much of the world writes thousands so, and `100.000` would else pass for the whole number 100. */
export const DOTTED_THOUSANDS = /^[1-9]\d{0,2}(\.000|(\.\d{3}){2,})$/;
/** One kind of separator throughout: `1,200 900` is two numbers. */
const GROUPED_THOUSANDS = /^[1-9]\d{0,2}([,\s'’_])\d{3}(\1\d{3})*$/;

/** What to send for a numeric field. Anything but one clear number goes as typed, and so is refused. */
export function typedNumber(text: string): number | string | undefined {
  const trimmed = text.trim();
  if (trimmed === '') return undefined;
  const plain = GROUPED_THOUSANDS.test(trimmed) ? trimmed.replace(/\D/g, '') : trimmed;
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) && Number.isFinite(Number(plain));
  return isNumber && !DOTTED_THOUSANDS.test(plain) ? Number(plain) : trimmed;
}

/** Short enough to note down. */
export function drawSeed(): number {
  return Math.floor(Math.random() * 1e6);
}
