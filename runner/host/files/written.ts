// Tells the files that kit-rt wrote, and that nobody has changed since, from a user's own. Each
// folder has a list of their digests, since a copy or an edit would keep any mark inside a file.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { digestOf, sha256 } from '../cache/digest.ts';
import { isFile, linkStatOf, readBytes, readText, writeAtomically } from './files.ts';

const FIX = 'Choose another results folder with --out.';

const listFor = (file: string): string => path.join(path.dirname(file), '.kit-rt-written');

const nameKeyOf = (file: string): string => digestOf(path.basename(file));

const lineFor = (file: string, content: string | Buffer): string =>
  `${nameKeyOf(file)} ${sha256(content)}`;

const linesOf = (list: string): string[] =>
  isFile(list) ? readText(list).split(/\r?\n/).filter(Boolean) : [];

function replaceLine(file: string, added: string[]): void {
  const [list, key] = [listFor(file), nameKeyOf(file)];
  const lines = [...linesOf(list).filter((line) => !line.startsWith(key)), ...added];
  if (lines.length > 0) writeAtomically(list, `${lines.join('\n')}\n`, FIX);
  else rmSync(list, { force: true });
}

/** Whether `writeRecorded` wrote this very content under this very name. */
export const isAsWritten = (file: string): boolean =>
  (linkStatOf(file)?.isFile() ?? false) &&
  linesOf(listFor(file)).includes(lineFor(file, readBytes(file)));

export function writeRecorded(file: string, text: string): void {
  writeAtomically(file, text, FIX);
  replaceLine(file, [lineFor(file, text)]);
}

export function removeIfAsWritten(file: string): void {
  if (!isAsWritten(file)) return;
  rmSync(file);
  replaceLine(file, []);
}
