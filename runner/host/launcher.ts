import { constants } from 'node:os';
import { PassThrough } from 'node:stream';
import { UserError } from '../model/errors.ts';
import { REAL_TIME_SIGNAL } from '../model/signals.ts';
import { Child, type ChildOptions, type Ending } from './child.ts';
import { AnswerReader, requestOf, type Answer } from './frames.ts';
import { packagePath } from './package.ts';
import type { ProcessOptions } from './process.ts';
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

/** What a launcher needs of its workspace. */
export interface Owner {
  start(command: readonly string[], options: ProcessOptions): Child;
  /** Hears that a child has got its process id. */
  onLaunch(): void;
}

/**
 * A small Perl process that stays, and starts one case after another. Forking Node takes as long
 * as qemu does to run a case, and Node reads death by a real-time signal as exit 0.
 */
export class Launcher {
  readonly #owner: Owner;
  readonly #requests = new PassThrough();
  #child: Child | undefined;
  #hasEnded = false;

  constructor(owner: Owner, coreBytes: number) {
    const perl = which('/usr/bin/perl') ?? which('perl');
    if (!perl) throw new UserError('perl, which starts the cases, was not found. Install it.');
    const reader = new AnswerReader();
    this.#owner = owner;
    const { finished } = owner.start([perl, packagePath('runner/host/launcher.pl')], {
      cwd: '/',
      env: {},
      stdin: this.#requests,
      coreBytes,
      onStdout: (chunk) => {
        for (const answer of reader.push(chunk)) this.#take(answer);
      },
    });
    void finished.then(({ ending, stderr }) => {
      this.#hasEnded = true;
      const reason = `its launcher ended. ${stderr.text()}`.trim();
      this.#child?.onClose(ending.kind === 'cancelled' ? ending : { kind: 'not-started', reason });
    });
  }

  get isFree(): boolean {
    return !this.#hasEnded && !this.#child;
  }

  launch(command: readonly string[], options: LaunchOptions): Child {
    const { cwd, inputFile = '/dev/null', recordFile } = options;
    const env = Object.entries(options.env);
    const words = [cwd, inputFile, recordFile, String(env.length), ...env.flat(), ...command];
    const child = (this.#child = new Child(options));
    this.#requests.write(requestOf(words));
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
        child.onStart(Number(bytes.toString()));
        return this.#owner.onLaunch();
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
