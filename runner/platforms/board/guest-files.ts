import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readSync,
  renameSync,
  unlinkSync,
  writeSync,
} from 'node:fs';
import { constants as system } from 'node:os';
import { codeOf } from '../../model/errors.ts';
import { systemError, type LocateFile } from './guest-paths.ts';

const FIRST_DESCRIPTOR = 4;
const MOST_OPEN = 64;
/** picolibc agrees with Linux on the numbers of errors up to this one. */
const LAST_COMMON_ERROR = 34;

/** The guest's flags, from the lowest bit. */
const OPEN_FLAGS = [
  constants.O_WRONLY,
  constants.O_RDWR,
  constants.O_CREAT,
  constants.O_EXCL,
  constants.O_TRUNC,
  constants.O_APPEND,
];

interface OpenFile {
  descriptor: number;
  position: number;
  appends: boolean;
}

/** Gives minus the number of a system error, as the guest expects it. Any other error is thrown on. */
export function resultOfError(error: unknown): number {
  const numbers: Partial<Record<string, number>> = system.errno;
  const code = codeOf(error);
  if (code === undefined) throw error;
  const number = numbers[code] ?? Infinity;
  return -(number <= LAST_COMMON_ERROR ? number : system.errno.EINVAL);
}

/** The open files of one run on a board. A method throws a system error where the guest gets one. */
export class GuestFiles {
  readonly #locate: LocateFile;
  readonly #open = new Map<number, OpenFile>();
  /** What is left of standard input. */
  input: Uint8Array;

  constructor(locate: LocateFile, input: Uint8Array = new Uint8Array()) {
    this.#locate = locate;
    this.input = input;
  }

  open(name: string, how: number): number {
    if (this.#open.size >= MOST_OPEN) throw systemError('EMFILE');
    const flags = OPEN_FLAGS.reduce((all, flag, bit) => all | ((how >> bit) & 1 ? flag : 0), 0);
    const descriptor = openSync(this.#locate(name, flags !== constants.O_RDONLY), flags);
    let number = FIRST_DESCRIPTOR;
    while (this.#open.has(number)) number++;
    this.#open.set(number, {
      descriptor,
      position: 0,
      appends: (flags & constants.O_APPEND) !== 0,
    });
    return number;
  }

  close(number: number): number {
    closeSync(this.#fileOf(number).descriptor);
    this.#open.delete(number);
    return 0;
  }

  read(number: number, size: number): Buffer {
    if (number === 0) {
      const bytes = Buffer.from(this.input.subarray(0, size));
      this.input = this.input.subarray(size);
      return bytes;
    }
    const [file, bytes] = [this.#fileOf(number), Buffer.alloc(size)];
    const count = readSync(file.descriptor, bytes, 0, size, file.position);
    file.position += count;
    return bytes.subarray(0, count);
  }

  write(number: number, bytes: Buffer): number {
    const file = this.#fileOf(number);
    if (file.appends) file.position = fstatSync(file.descriptor).size;
    const count = writeSync(file.descriptor, bytes, 0, bytes.length, file.position);
    file.position += count;
    return count;
  }

  seek(number: number, offset: number, whence: number): number {
    if (number < FIRST_DESCRIPTOR) throw systemError('ESPIPE');
    const file = this.#fileOf(number);
    const position = ([0, file.position, fstatSync(file.descriptor).size][whence] ?? NaN) + offset;
    if (!(position >= 0 && position < 2 ** 31)) throw systemError('EINVAL');
    return (file.position = position);
  }

  remove(name: string): number {
    unlinkSync(this.#locate(name, true));
    return 0;
  }

  rename(from: string, to: string): number {
    renameSync(this.#locate(from, true), this.#locate(to, true));
    return 0;
  }

  closeAll(): void {
    for (const number of this.#open.keys()) this.close(number);
  }

  #fileOf(number: number): OpenFile {
    const file = this.#open.get(number);
    if (!file) throw systemError('EBADF');
    return file;
  }
}
