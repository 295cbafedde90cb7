import { openSync, readSync } from 'node:fs';

/** Asking the system takes microseconds, and a trial can take 50. Stretches shorter than this go by the wall clock. */
const ASK_AFTER_MS = 0.25;

/** Milliseconds that one thread has run. They never go back. */
export class ThreadClock {
  private readonly cpuMs?: () => number;
  private readonly wallMs: () => number;
  private ms = 0;
  private readAt: number;
  private asked: { wall: number; cpu: number; ms: number };

  /** Without `cpuMs` it counts wall time. */
  constructor(cpuMs: (() => number) | undefined, wallMs = (): number => performance.now()) {
    this.cpuMs = cpuMs;
    this.wallMs = wallMs;
    this.readAt = wallMs();
    this.asked = { wall: this.readAt, cpu: cpuMs?.() ?? 0, ms: 0 };
  }

  read(): number {
    const wall = this.wallMs();
    if (this.cpuMs && wall - this.asked.wall >= ASK_AFTER_MS) {
      const cpu = this.cpuMs();
      this.ms = Math.max(this.ms, this.asked.ms + cpu - this.asked.cpu);
      this.asked = { wall, cpu, ms: this.ms };
    } else {
      this.ms += wall - this.readAt;
    }
    this.readAt = wall;
    return this.ms;
  }

  leaveOut(wait: () => void): void {
    this.read();
    wait();
    this.readAt = this.wallMs();
  }
}

/** The calling thread's CPU time, from Node where it has it, and else from Linux. */
function cpuSource(): () => number {
  const { threadCpuUsage } = process as { threadCpuUsage?: () => NodeJS.CpuUsage };
  if (threadCpuUsage) {
    return () => {
      const { user, system } = threadCpuUsage.call(process);
      return (user + system) / 1000;
    };
  }
  const file = openSync('/proc/thread-self/schedstat', 'r');
  const line = Buffer.alloc(64);
  return () => Number.parseInt(line.toString('latin1', 0, readSync(file, line, 0, line.length, 0)), 10) / 1e6;
}

/** Undefined where there is none, or it moves in steps too coarse to time a trial, as on Windows. */
function fineCpuSource(): (() => number) | undefined {
  try {
    const source = cpuSource();
    const cpuMs = (): number => {
      // Linux updates a thread's time only every 1 to 10 ms, and when that thread asks for the whole process's.
      process.cpuUsage();
      return source();
    };
    const movesAtOnce = (): boolean => {
      const before = cpuMs();
      for (const end = performance.now() + 0.05; performance.now() < end; );
      return cpuMs() > before;
    };
    return [1, 2, 3].every(movesAtOnce) ? cpuMs : undefined;
  } catch {
    return undefined;
  }
}

let clock: ThreadClock | undefined;

function threadClock(): ThreadClock {
  clock ??= new ThreadClock(fineCpuSource());
  return clock;
}

/** A trial's own running time in ms from now: its thread's CPU time where the system gives it, and never time parked. */
export function startTrialClock(): () => number {
  const thread = threadClock();
  const start = thread.read();
  return () => thread.read() - start;
}

/** Keeps a wait of this thread off its trial's clock. */
export function leaveOut(wait: () => void): void {
  threadClock().leaveOut(wait);
}
