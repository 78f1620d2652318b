import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { constants } from 'node:os';
import { UserError } from '../../model/errors.ts';
import { REAL_TIME_SIGNAL } from '../../model/text/signals.ts';
import { packagePath } from '../package.ts';
import { Child, sendSignal, type ChildOptions, type ProcessEnding } from './child.ts';
import { withCoreLimit } from './core-limit.ts';
import { encodeRequest, LauncherMessageReader, type LauncherMessage } from './launcher-protocol.ts';
import { descendantsOf } from './strays.ts';
import { which } from './which.ts';

export interface LauncherOptions extends ChildOptions {
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  /** Default: no input. */
  inputFile?: string;
  /** An existing file that the child gets, open to read and write, as descriptor 3. */
  recordFile?: string;
  /** The largest core file that a crash may write. Default: 0. */
  coreBytes?: number;
}

/** The number of the `prctl` system call, which Perl's core has no name for. */
const PRCTL: Partial<Record<NodeJS.Architecture, number>> = {
  x64: 157,
  ia32: 172,
  arm: 172,
  arm64: 167,
  riscv64: 167,
  loong64: 167,
  ppc64: 171,
  s390x: 172,
};

/** How long a launcher may take to report a case that has been killed, and to start one. */
const PATIENCE_MS = { end: 2000, start: 30_000 };

/**
 * A small Perl process that stays, and starts one case after another. Forking Node takes as long
 * as qemu does to run a case, and Node reads death by a real-time signal as exit 0.
 */
export class Launcher {
  readonly #process: ChildProcessWithoutNullStreams;
  #child: Child | undefined;
  #hasEnded = false;
  #patience: NodeJS.Timeout | undefined;

  /** Its cases may write core files of up to `coreBytes`. */
  constructor(coreBytes: number) {
    const perl = which('/usr/bin/perl') ?? which('perl');
    if (!perl) throw new UserError('perl, which starts the cases, was not found. Install it.');
    const script = packagePath('runner/host/process/launcher.pl');
    const [file = '', ...args] = withCoreLimit(
      [perl, script, String(PRCTL[process.arch] ?? 0)],
      coreBytes,
    );
    const reader = new LauncherMessageReader();
    let complaint = '';
    this.#process = spawn(file, args, { cwd: '/', env: {}, detached: true })
      .on('error', (error) => (complaint = error.message))
      .on('close', () => {
        this.#hasEnded = true;
        clearTimeout(this.#patience);
        const reason = `its launcher ended. ${complaint}`.trim();
        this.#child?.onClose({ kind: 'not-started', reason });
      });
    this.#process.stdin.on('error', () => {});
    this.#process.stderr.on('data', (chunk: Buffer) => (complaint += chunk.toString()));
    this.#process.stdout.on('data', (chunk: Buffer) => {
      for (const answer of reader.push(chunk)) this.#take(answer);
    });
  }

  get pid(): number | undefined {
    return this.#hasEnded ? undefined : this.#process.pid;
  }

  /** Call it when it is free. It is killed, since a case may have left it stopped. */
  dismiss(): void {
    this.#process.kill('SIGKILL');
  }

  get isFree(): boolean {
    return !this.#hasEnded && !this.#child;
  }

  launch(command: readonly string[], options: LauncherOptions): Child {
    const { cwd, inputFile = '/dev/null', recordFile = '/dev/null' } = options;
    const env = Object.entries(options.env);
    const words = [cwd, inputFile, recordFile, String(env.length), ...env.flat(), ...command];
    // A case can stop its parent, which is this launcher.
    const onKill = (): void => {
      if (this.#child !== child) return;
      this.#process.kill('SIGCONT');
      this.#giveUpAfter(PATIENCE_MS.end);
    };
    const child = (this.#child = new Child({ ...options, onKill }));
    this.#giveUpAfter(PATIENCE_MS.start);
    this.#process.stdin.write(encodeRequest(words));
    return child;
  }

  /** Unless it answers in time, it is killed with all that it started. Its case then ends too. */
  #giveUpAfter(milliseconds: number): void {
    clearTimeout(this.#patience);
    const giveUp = (): void => {
      if (this.#patience !== patience || this.pid === undefined) return;
      this.#hasEnded = true;
      for (const pid of descendantsOf(this.#process.pid ?? 0)) sendSignal(pid, 'SIGKILL');
      this.dismiss();
    };
    // An answer that came while the event loop was busy is seen first.
    const patience = (this.#patience = setTimeout(() => setImmediate(giveUp), milliseconds));
  }

  #stopWaiting(): void {
    clearTimeout(this.#patience);
    this.#patience = undefined;
  }

  #take({ letter, bytes }: LauncherMessage): void {
    const child = this.#child;
    if (!child) return;
    switch (letter) {
      case 'o':
        return child.onStdout(bytes);
      case 'e':
        return child.stderr.push(bytes);
      case 'p':
        this.#stopWaiting();
        return child.onStart(Number(bytes.toString()));
      case 'f':
        return child.onEnd({ kind: 'not-started', reason: bytes.toString() });
      case 'x':
        this.#stopWaiting();
        this.#child = undefined;
        return child.onClose(endingOf(Number(bytes.toString())));
    }
  }
}

function endingOf(waitStatus: number): ProcessEnding {
  const number = waitStatus & 0x7f;
  if (number === 0) return { kind: 'exited', code: waitStatus >> 8 };
  const known = Object.entries(constants.signals).find(([, one]) => one === number);
  return { kind: 'signalled', signal: known?.[0] ?? REAL_TIME_SIGNAL };
}
