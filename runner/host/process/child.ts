import type { Readable } from 'node:stream';
import { messageOf, unlessThrown, UserError } from '../../model/errors.ts';
import { KEPT_BYTES, StreamCapture } from '../../model/stream-capture.ts';
import { endingOf, type ProcessEnding } from './ending.ts';
import { encodeCommand, encodeWord, wordsIn, type Message } from './messages.ts';
import {
  ENDINGS,
  QUESTIONS,
  type Command,
  type Question,
  type ReplyKind,
  type RequestKind,
} from './protocol.ts';
import type { ReplyListener, Supervisor } from './supervisor.ts';

export interface FinishedProcess {
  ending: ProcessEnding;
  stdout: StreamCapture;
  stderr: StreamCapture;
  durationMs: number;
  /** With `keepsRecord`, what it wrote to descriptor 3. */
  record?: Buffer;
  /** It was killed for holding more than `memoryBytes`. */
  wasOverMemory?: boolean;
}

export interface ChildOptions extends Omit<
  Command,
  'words' | 'env' | 'takesInput' | 'outlivesDeadline'
> {
  /** The child's whole environment. By default it inherits kit-rt's. */
  env?: Record<string, string | undefined>;
  /** The child's standard input, unless that is `inputFile`. */
  stdin?: Uint8Array | Readable;
  /** Runs when the start is reported. */
  onStart?: () => void;
  /** Runs at the deadline, while the child is still alive. It is killed once this has finished. */
  onDeadline?: (child: Child) => Promise<void>;
  /** Receives standard output as it arrives. The output is then not captured. */
  onStdout?: (chunk: Buffer) => void;
  /** With `ownFolders`, this hears what the child is about to do. It calls `proceed` or `cancel`. */
  onQuestion?: (child: Child, question: Question, subject: string) => void;
  /** With `rationsCores`, this hears what the child needs. It answers `wantsCore` with `grantCore`. */
  onCoreNews?: (child: Child, news: 'wantsCore' | 'freesCore') => void;
  /** How many bytes to keep from the start of standard output. The default is 32 KiB. */
  stdoutLimit?: number;
  stderrLimit?: number;
}

/** The process may have ended already. */
export const sendSignal = (pid: number, name: NodeJS.Signals): void =>
  void unlessThrown(() => process.kill(pid, name));

function commandOf(words: readonly string[], options: ChildOptions): Command {
  const { env = process.env, stdin, onDeadline, onStdout, isLive } = options;
  const variables = Object.keys(env).filter((name) => env[name] !== undefined);
  return {
    words,
    env: variables.map((name) => `${name}=${env[name]}`),
    takesInput: stdin !== undefined,
    outlivesDeadline: onDeadline !== undefined,
    isLive: isLive ?? onStdout !== undefined,
  };
}

/** One command that the supervisor runs, as the leader of a process group. */
export class Child implements ReplyListener {
  /** The process id. It is undefined until the start is reported, which `isLive` hastens. */
  pid: number | undefined;
  readonly stdout: StreamCapture;
  readonly stderr: StreamCapture;
  /** Resolves when the command has ended and its output has been read. It never rejects. */
  readonly finished: Promise<FinishedProcess>;
  /** Resolves when nothing of it is left. That is later only with `leavesProcesses`. */
  readonly gone: Promise<unknown>;
  readonly #supervisor: Supervisor;
  readonly #options: ChildOptions;
  readonly #id: number;
  #finish: (finished: FinishedProcess) => void = () => {};
  #markGone: (value: undefined) => void = () => {};
  /** The first ending to be known is the one that counts. */
  #ending: ProcessEnding | undefined;
  readonly #record: Buffer[] = [];
  #isGone = false;

  constructor(supervisor: Supervisor, options: ChildOptions) {
    this.#supervisor = supervisor;
    this.#options = options;
    this.#id = supervisor.listen(this);
    this.stdout = new StreamCapture(options.stdoutLimit ?? KEPT_BYTES, KEPT_BYTES);
    this.stderr = new StreamCapture(options.stderrLimit ?? KEPT_BYTES, KEPT_BYTES);
    this.finished = new Promise((resolve) => (this.#finish = resolve));
    this.gone = options.leavesProcesses
      ? new Promise((resolve) => (this.#markGone = resolve))
      : this.finished;
  }

  start(words: readonly string[]): void {
    const { stdin, sharedCores } = this.#options;
    try {
      const request = encodeCommand(this.#options, commandOf(words, this.#options));
      this.#supervisor[sharedCores ? 'sendSoon' : 'send']('start', this.#id, request);
    } catch (error) {
      return this.#abandon({ kind: 'not-started', reason: messageOf(error) });
    }
    const feed = (bytes: Uint8Array): void => this.#tell('input', bytes);
    if (stdin instanceof Uint8Array) {
      feed(stdin);
      this.#tell('endInput');
    } else stdin?.on('data', feed).on('end', () => this.#tell('endInput'));
  }

  /** Ends a child that was never started. */
  skip(): void {
    this.#abandon({ kind: 'cancelled' });
  }

  /** Signals only the leader of the process group. */
  signal(name: NodeJS.Signals): void {
    if (this.pid !== undefined && !this.#isGone) sendSignal(this.pid, name);
  }

  /** Kills it and all that it has started. The ending is `cancelled`, unless it had already ended. */
  cancel(): void {
    this.#ending ??= { kind: 'cancelled' };
    this.#tell('kill');
  }

  /** Lets it do what it has asked about. With `always`, it does not ask again. */
  proceed(howOften: 'once' | 'always'): void {
    this.#tell('proceed', encodeWord(howOften));
  }

  grantCore(): void {
    this.#tell('grantCore');
  }

  /** Whether the ending is known. A child that has timed out may still be running. */
  get hasEnded(): boolean {
    return this.#ending !== undefined;
  }

  onReply({ kind, bytes }: Message<ReplyKind>): boolean {
    const { onStdout, onQuestion, leavesProcesses } = this.#options;
    if (kind === 'started') this.#noteStart(bytes);
    else if (kind === 'stdout' && onStdout) onStdout(bytes);
    // The bytes are copied, or a few of them would keep the whole chunk of replies in memory.
    else if (kind === 'stdout' || kind === 'stderr') this[kind].push(Buffer.from(bytes));
    else if (kind === 'record') this.#record.push(Buffer.from(bytes));
    else if (kind === 'deadline') this.#examine();
    else if (kind === 'ended') this.#end(wordsIn(bytes));
    else if (kind === 'wantsCore' || kind === 'freesCore') this.#options.onCoreNews?.(this, kind);
    else if (kind === 'asks') {
      const [question, subject = ''] = wordsIn(bytes);
      onQuestion?.(this, QUESTIONS[Number(question)] ?? 'share', subject);
    }
    if (kind === (leavesProcesses ? 'gone' : 'ended')) this.#leave();
    return this.#isGone;
  }

  onLoss(reason: string): void {
    this.#abandon({ kind: 'not-started', reason, isLost: true });
  }

  #abandon(ending: ProcessEnding): void {
    this.#settle(ending, 0);
    this.#leave();
  }

  #tell(kind: RequestKind, body?: string | Uint8Array): void {
    if (!this.#isGone) this.#supervisor.send(kind, this.#id, body);
  }

  #noteStart(bytes: Buffer): void {
    this.pid = Number(wordsIn(bytes)[0]);
    this.#options.onStart?.();
  }

  #examine(): void {
    if (this.#ending) return;
    this.#ending = { kind: 'timed-out' };
    const kill = (): void => this.cancel();
    void this.#options.onDeadline?.(this).then(kill, kill);
  }

  #end([number, detail = '', microseconds]: string[]): void {
    const how = ENDINGS[Number(number)] ?? 'notStarted';
    this.#settle(ENDING_BY_REPLY[how](detail), Number(microseconds) / 1000, how === 'overMemory');
  }

  #settle(otherwise: ProcessEnding, durationMs: number, wasOverMemory = false): void {
    const ending = (this.#ending ??= otherwise);
    const { stdout, stderr } = this;
    const record = this.#record.length > 1 ? Buffer.concat(this.#record) : this.#record[0];
    this.#finish({ ending, stdout, stderr, durationMs, record, wasOverMemory });
  }

  #leave(): void {
    this.#isGone = true;
    this.#markGone(undefined);
  }
}

const ENDING_BY_REPLY: Record<(typeof ENDINGS)[number], (detail: string) => ProcessEnding> = {
  status: (status) => endingOf(Number(status)),
  timedOut: () => ({ kind: 'timed-out' }),
  killed: () => ({ kind: 'cancelled' }),
  overMemory: () => ({ kind: 'signalled', signal: 'SIGKILL' }),
  lost: () => ({ kind: 'not-started', reason: 'its launcher ended.', isLost: true }),
  notStarted: (reason) => ({ kind: 'not-started', reason }),
};

export const succeeded = ({ ending }: FinishedProcess): boolean =>
  ending.kind === 'exited' && ending.code === 0;

/** Throws if nothing is known of how a tool ended. That is no verdict on its input, so no xfail may take it. */
export function requireEnding({ ending }: FinishedProcess, [tool]: readonly string[]): void {
  if (ending.kind === 'not-started' && ending.isLost)
    throw new UserError(`${tool} was lost: ${ending.reason} Something killed it, so run again.`);
}
