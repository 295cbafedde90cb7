/** Memory that the main thread shares with the thread running a batch. */
export class BatchControl {
  readonly buffer: SharedArrayBuffer;
  /** The stop flag, the trial under way, and the evaluations that it has used. */
  private readonly words: Int32Array;

  constructor(buffer = new SharedArrayBuffer(12)) {
    this.buffer = buffer;
    this.words = new Int32Array(buffer);
  }

  stop(): void {
    Atomics.store(this.words, 0, 1);
  }

  get stopped(): boolean {
    return Atomics.load(this.words, 0) === 1;
  }

  /** Counted from the first of the batch. If the thread crashes, this one did it. */
  get currentTrial(): number {
    return this.words[1];
  }

  set currentTrial(offset: number) {
    this.words[1] = offset;
  }

  get evaluations(): number {
    return this.words[2];
  }

  set evaluations(count: number) {
    this.words[2] = count;
  }
}
