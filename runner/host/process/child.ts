import { unlessThrown } from '../../model/errors.ts';
import { KEPT_BYTES, StreamCapture } from '../../model/stream-capture.ts';
import { now } from './clock.ts';

/**
 * How a process ended. Death by a real-time signal shows only for a process that a `Launcher`
 * started, because Node reports it as exit 0.
 */
export type ProcessEnding =
  | { kind: 'exited'; code: number }
  /** `number` is given for a real-time signal, which has no name of its own. */
  | { kind: 'signalled'; signal: string; number?: number }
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
  onStart?: (child: Child) => void;
  timeoutMs?: number;
  /** Runs at the deadline, while the child is still alive. It is killed once this has finished. */
  onDeadline?: (child: Child) => Promise<void>;
  /** Runs when the group has been killed. */
  onKill?: () => void;
  /** Receives standard output as it arrives. The output is then not captured. */
  onStdout?: (chunk: Buffer) => void;
  /** How many bytes to keep from the start of standard output. The default is 32 KiB. */
  stdoutLimit?: number;
  stderrLimit?: number;
}

/** The process may have ended already. */
export const sendSignal = (pid: number, name: NodeJS.Signals): void =>
  void unlessThrown(() => process.kill(pid, name));

/**
 * Tracks a child's process group, deadline and output. The code that starts the process reports
 * what happens to it by calling the `on...` methods.
 */
export class Child {
  /** The process id, which is also the id of its group. It is undefined until the start. */
  pid: number | undefined;
  readonly stdout: StreamCapture;
  readonly stderr: StreamCapture;
  /** Resolves when the process group is gone and its output has been read. It never rejects. */
  readonly finished: Promise<FinishedProcess>;
  readonly #options: ChildOptions;
  #finish: (finished: FinishedProcess) => void = () => {};
  #startedAt = now();
  #end: { ending: ProcessEnding; durationMs: number } | undefined;
  #isRunning = false;
  #deadline: NodeJS.Timeout | undefined;
  /** The longest that the process may take from start to end. */
  #limitMs: number;

  constructor(options: ChildOptions) {
    this.#options = options;
    this.#limitMs = options.timeoutMs ?? Infinity;
    this.stdout = new StreamCapture(options.stdoutLimit ?? KEPT_BYTES, KEPT_BYTES);
    this.stderr = new StreamCapture(options.stderrLimit ?? KEPT_BYTES, KEPT_BYTES);
    this.finished = new Promise((resolve) => (this.#finish = resolve));
  }

  /** Signals only the leader of the process group. */
  signal(name: NodeJS.Signals): void {
    if (this.pid !== undefined && this.#isRunning) sendSignal(this.pid, name);
  }

  /** Kills the whole process group. The ending is `cancelled`, unless it had already ended. */
  cancel(): void {
    this.#settle({ kind: 'cancelled' });
    this.#kill();
  }

  /** Whether the ending is known. A child that has timed out may still be running. */
  get hasEnded(): boolean {
    return this.#end !== undefined;
  }

  liftDeadline(): void {
    this.#limitMs = Infinity;
    clearTimeout(this.#deadline);
  }

  /** Starts the time limit again, for a process that only has to show that it is getting on. */
  extendDeadline(): void {
    this.#limitMs = Infinity;
    if (!this.#end) this.#deadline?.refresh();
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
    onStart?.(this);
    if (this.#end) return this.#kill();
    // `setImmediate` lets an exit that happened while the event loop was busy be seen first.
    if (timeoutMs !== undefined)
      this.#deadline = setTimeout(() => setImmediate(() => this.#expire()), timeoutMs);
  }

  /** Records how the process ended, unless an ending such as a timeout is already recorded. */
  onEnd(ending: ProcessEnding): void {
    this.#settle(ending);
    this.#killGroup();
    this.#isRunning = false;
    clearTimeout(this.#deadline);
  }

  /**
   * Marks the end of the output. `otherwise` is used as the ending if none is recorded yet.
   * `durationMs` is the time that the process took, if its parent measured that.
   */
  onClose(otherwise: ProcessEnding, durationMs?: number): void {
    // The deadline may have passed while kit-rt was busy or suspended.
    const isLate = durationMs !== undefined && durationMs > this.#limitMs;
    const end = this.#settle(isLate ? { kind: 'timed-out' } : otherwise, durationMs);
    // A launcher that reports a real ending has already killed the group.
    this.#isRunning &&= otherwise.kind === 'not-started';
    this.onEnd(otherwise);
    this.#finish({ ...end, stdout: this.stdout, stderr: this.stderr });
  }

  #settle(
    ending: ProcessEnding,
    durationMs = now() - this.#startedAt,
  ): { ending: ProcessEnding; durationMs: number } {
    return (this.#end ??= { ending, durationMs });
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
