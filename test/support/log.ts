import { pino } from 'pino';

export function recordingLog() {
  const lines = [];
  return { lines, log: pino({ level: 'trace' }, { write: (line) => lines.push(line) }) };
}
