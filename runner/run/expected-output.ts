import path from 'node:path';
import { readBytes, statOf, writeAtomically } from '../host/files.ts';
import { UserError } from '../model/errors.ts';

export const LARGEST_OUTPUT = 16 * 2 ** 20;

const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

export function readExpected(file: string, root: string): Buffer {
  if ((statOf(file)?.size ?? 0) <= LARGEST_OUTPUT) return readBytes(file);
  throw new UserError(
    `${path.relative(root, file)} is over the limit of 16 MB for expected output. Print a checksum instead.`,
  );
}

/** The file as it was before an editor or Git on Windows gave it a byte-order mark and CRLF. */
export function asUnixText(expected: Buffer): Buffer {
  const text = expected.toString('latin1').replace(BYTE_ORDER_MARK, '');
  const hasBareNewline = /(?<!\r)\n/.test(text);
  return Buffer.from(hasBareNewline ? text : text.replaceAll('\r\n', '\n'), 'latin1');
}

export const outputMatches = (expected: Buffer, actual: Buffer): boolean =>
  expected.equals(actual) || asUnixText(expected).equals(actual);

export type Agreement = 'rewritten' | 'unchanged' | 'disputed';

/**
 * `--update` for one expected-output file. It waits for every tuple and variant, and rewrites the
 * file only if they agree: otherwise the last to finish would turn the others green.
 */
export class Update {
  readonly agreement: Promise<Agreement>;
  #offer: (output: Buffer | undefined) => void = () => {};

  constructor(file: string, voters: number) {
    this.agreement = new Promise<Buffer[]>((resolve) => {
      const distinct: Buffer[] = [];
      let left = voters;
      this.#offer = (output) => {
        if (output && !distinct.some((one) => one.equals(output))) distinct.push(output);
        if (--left === 0) resolve(distinct);
      };
    }).then(([output, other]) => {
      if (other) return 'disputed';
      if (!output || outputMatches(readBytes(file), output)) return 'unchanged';
      writeAtomically(file, output, 'Make it writable, or drop --update.');
      return 'rewritten';
    });
    // Whoever waits for it hears of a failure; a run that was stopped may have nobody waiting.
    this.agreement.catch(() => {});
  }

  /** Every voter calls this once; with nothing if its run did not end well. */
  offer(output: Buffer | undefined): void {
    this.#offer(output);
  }
}
