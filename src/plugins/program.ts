import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { dirname } from 'node:path';
import type { PluginOrigin } from '../sudoku/search/algorithm.ts';

/** Signals a program and all that it has started. Windows has neither process groups nor pausing. */
export function signalProgram(pid: number, signal: NodeJS.Signals): void {
  try {
    if (process.platform !== 'win32') process.kill(-pid, signal);
    else if (signal === 'SIGKILL') process.kill(pid, signal);
  } catch {
    // It has gone already.
  }
}

/** One run of an outside program, in a process group of its own, with a clock that stands while it is paused. */
export class Program {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves once it is gone, with the reason if it could not start or did not end well. */
  readonly exited: Promise<string | undefined>;
  private isGone = false;
  private msBeforePause = 0;
  private runningSince?: number;

  constructor({ file, command = [] }: PluginOrigin) {
    const [program, ...args] = command;
    this.child = spawn(program, args, { cwd: dirname(file), detached: true, windowsHide: true });
    this.runningSince = performance.now();
    this.exited = new Promise((resolve) => {
      this.child.on('error', ({ code, message }: NodeJS.ErrnoException) =>
        resolve(`cannot run ${program}: ${code === 'ENOENT' ? 'there is no such program' : message}`),
      );
      this.child.on('exit', (code, signal) => {
        // Whatever it has left behind goes with it.
        this.kill();
        this.isGone = true;
        resolve(code === 0 ? undefined : `${program} ended with ${signal ?? `exit code ${code}`}`);
      });
    });
    // A program need not read its input.
    this.child.stdin.on('error', () => {});
  }

  get elapsedMs(): number {
    return this.msBeforePause + (this.runningSince === undefined ? 0 : performance.now() - this.runningSince);
  }

  pause(): void {
    this.signal('SIGSTOP');
    this.msBeforePause = this.elapsedMs;
    this.runningSince = undefined;
  }

  resume(): void {
    this.runningSince ??= performance.now();
    this.signal('SIGCONT');
  }

  kill(): void {
    this.signal('SIGKILL');
  }

  private signal(signal: NodeJS.Signals): void {
    if (this.child.pid !== undefined && !this.isGone) signalProgram(this.child.pid, signal);
  }
}
