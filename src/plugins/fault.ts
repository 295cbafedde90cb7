import { inspect } from 'node:util';

/** A plug-in's mistake. Running the trial again would not help, so it fails the experiment at once. */
export class PluginFault extends Error {}

/** What a plug-in threw, on one line, with its place if that is in its module. */
export function describeThrown(thrown: unknown, fileUrl: string): string {
  const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim().slice(0, 500);
  if (!(thrown instanceof Error)) return oneLine(`it threw ${shown(thrown)}`);
  const frame = thrown.stack?.split('\n').find((line) => line.includes(fileUrl));
  const line = frame?.match(/:(\d+)(:\d+)?\)?$/)?.[1];
  const text = thrown instanceof PluginFault ? thrown.message : `${thrown.name}: ${thrown.message}`;
  return oneLine(text) + (line ? ` (line ${line})` : '');
}

/** A value from a plug-in, short enough for a message. */
export function shown(value: unknown): string {
  return inspect(value, { depth: 0, maxArrayLength: 3, maxStringLength: 60, breakLength: 200 }).slice(0, 100);
}
