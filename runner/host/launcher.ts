import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { constants } from 'node:os';
import { UserError } from '../model/errors.ts';
import { REAL_TIME_SIGNAL } from '../model/signals.ts';
import { Child, type ChildOptions, type Ending } from './child.ts';
import { withCoreLimit } from './core-limit.ts';
import { AnswerReader, requestOf, type Answer } from './frames.ts';
import { packagePath } from './package.ts';
import { which } from './which.ts';

export interface LaunchOptions extends ChildOptions {
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  /** Default: no input. */
  inputFile?: string;
  /** An existing file that the child gets, open to read and write, as descriptor 3. */
  recordFile: string;
  /** The largest core file that a crash may write. */
  coreBytes: number;
}

/**
 * A small Perl process that stays, and starts one case after another. Forking Node takes as long
 * as qemu does to run a case, and Node reads death by a real-time signal as exit 0.
 */
export class Launcher {
  readonly #process: ChildProcessWithoutNullStreams;
  #child: Child | undefined;
  #hasEnded = false;

  /** Its cases may write core files of up to `coreBytes`. */
  constructor(coreBytes: number) {
    const perl = which('/usr/bin/perl') ?? which('perl');
    if (!perl) throw new UserError('perl, which starts the cases, was not found. Install it.');
    const script = packagePath('runner/host/launcher.pl');
    const [file = '', ...args] = withCoreLimit([perl, script], coreBytes);
    const reader = new AnswerReader();
    let complaint = '';
    this.#process = spawn(file, args, { cwd: '/', env: {}, detached: true })
      .on('error', (error) => (complaint = error.message))
      .on('close', () => {
        this.#hasEnded = true;
        const reason = `its launcher ended. ${complaint}`.trim();
        this.#child?.onClose({ kind: 'not-started', reason });
      });
    this.#process.stdin.on('error', () => {});
    this.#process.stderr.on('data', (chunk: Buffer) => (complaint += chunk.toString()));
    this.#process.stdout.on('data', (chunk: Buffer) => {
      for (const answer of reader.push(chunk)) this.#take(answer);
    });
  }

  /** It also ends if kit-rt dies, as soon as its case does. */
  dismiss(): void {
    this.#process.stdin.end();
  }

  get isFree(): boolean {
    return !this.#hasEnded && !this.#child;
  }

  launch(command: readonly string[], options: LaunchOptions): Child {
    const { cwd, inputFile = '/dev/null', recordFile } = options;
    const env = Object.entries(options.env);
    const words = [cwd, inputFile, recordFile, String(env.length), ...env.flat(), ...command];
    const child = (this.#child = new Child(options));
    this.#process.stdin.write(requestOf(words));
    return child;
  }

  #take({ letter, bytes }: Answer): void {
    const child = this.#child;
    if (!child) return;
    switch (letter) {
      case 'o':
        return child.stdout.push(bytes);
      case 'e':
        return child.stderr.push(bytes);
      case 'p':
        return child.onStart(Number(bytes.toString()));
      case 'f':
        return child.onEnd({ kind: 'not-started', reason: bytes.toString() });
      case 'x':
        this.#child = undefined;
        return child.onClose(endingOf(Number(bytes.toString())));
    }
  }
}

function endingOf(waitStatus: number): Ending {
  const number = waitStatus & 0x7f;
  if (number === 0) return { kind: 'exited', code: waitStatus >> 8 };
  const known = Object.entries(constants.signals).find(([, one]) => one === number);
  return { kind: 'signalled', signal: known?.[0] ?? REAL_TIME_SIGNAL };
}
