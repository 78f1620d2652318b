import { now } from './clock.ts';
import { StreamCapture } from './stream-capture.ts';

/** Only a launcher sees death by a real-time signal. Node reports it as exit 0. */
export type ProcessEnding =
  | { kind: 'exited'; code: number }
  | { kind: 'signalled'; signal: string }
  | { kind: 'timed-out' }
  | { kind: 'cancelled' }
  | { kind: 'not-started'; reason: string };

export interface FinishedProcess {
  ending: ProcessEnding;
  stdout: StreamCapture;
  stderr: StreamCapture;
  durationMs: number;
}

export interface ChildOptions {
  /** Runs once there is a process id. */
  onStart?: () => void;
  timeoutMs?: number;
  /** Runs at the deadline, while the child still lives. The kill waits for it. */
  onDeadline?: (child: Child) => Promise<void>;
  /** Runs when the group has been killed. */
  onKill?: () => void;
  /** Takes standard output as it comes, in place of the capture. */
  onStdout?: (chunk: Buffer) => void;
  /** Bytes of standard output to keep in one piece. Default: 32 KiB. */
  stdoutLimit?: number;
  stderrLimit?: number;
}

/** Of each end of a stream. */
export const KEPT_BYTES = 32 * 1024;

export function sendSignal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has ended already.
  }
}

/** A process group, its deadline and its output. Whoever starts it calls the `on` methods. */
export class Child {
  /** Also its process group. Undefined until it has started. */
  pid: number | undefined;
  readonly stdout: StreamCapture;
  readonly stderr: StreamCapture;
  /** Its group is gone and its output is read. Never rejects. */
  readonly finished: Promise<FinishedProcess>;
  readonly #options: ChildOptions;
  #finish: (finished: FinishedProcess) => void = () => {};
  #startedAt = now();
  #end: { ending: ProcessEnding; durationMs: number } | undefined;
  #isRunning = false;
  #deadline: NodeJS.Timeout | undefined;

  constructor(options: ChildOptions) {
    this.#options = options;
    this.stdout = new StreamCapture(options.stdoutLimit ?? KEPT_BYTES, KEPT_BYTES);
    this.stderr = new StreamCapture(options.stderrLimit ?? KEPT_BYTES, KEPT_BYTES);
    this.finished = new Promise((resolve) => (this.#finish = resolve));
  }

  /** Signals the leader alone. */
  signal(name: NodeJS.Signals): void {
    if (this.pid !== undefined && this.#isRunning) sendSignal(this.pid, name);
  }

  /** Kills the whole group; the ending is `cancelled`. */
  cancel(): void {
    this.#settle({ kind: 'cancelled' });
    this.#kill();
  }

  onStdout(chunk: Buffer): void {
    if (this.#options.onStdout) this.#options.onStdout(chunk);
    else this.stdout.push(chunk);
  }

  onStart(pid: number): void {
    this.pid = pid;
    this.#isRunning = true;
    this.#startedAt = now();
    const { timeoutMs, onStart } = this.#options;
    onStart?.();
    if (this.#end) return this.#kill();
    // An exit that happened while the event loop was busy is seen before the deadline is.
    if (timeoutMs !== undefined)
      this.#deadline = setTimeout(() => setImmediate(() => this.#expire()), timeoutMs);
  }

  /** The first ending counts. */
  onEnd(ending: ProcessEnding): void {
    this.#settle(ending);
    this.#killGroup();
    this.#isRunning = false;
    clearTimeout(this.#deadline);
  }

  /** No more output will come. */
  onClose(otherwise: ProcessEnding): void {
    const end = this.#settle(otherwise);
    this.onEnd(otherwise);
    this.#finish({ ...end, stdout: this.stdout, stderr: this.stderr });
  }

  #settle(ending: ProcessEnding): { ending: ProcessEnding; durationMs: number } {
    return (this.#end ??= { ending, durationMs: now() - this.#startedAt });
  }

  #kill(): void {
    this.#killGroup();
    this.#options.onKill?.();
  }

  #killGroup(): void {
    if (this.pid !== undefined && this.#isRunning) sendSignal(-this.pid, 'SIGKILL');
  }

  #expire(): void {
    if (!this.#isRunning) return;
    this.#settle({ kind: 'timed-out' });
    const kill = (): void => this.#kill();
    void (this.#options.onDeadline?.(this) ?? Promise.resolve()).then(kill, kill);
  }
}

export const succeeded = ({ ending }: FinishedProcess): boolean =>
  ending.kind === 'exited' && ending.code === 0;
