// An input is one thing that a step of a build can learn about a path. This file gives its state,
// which is a text that changes whenever the step would learn something else.
import { readdirSync, readlinkSync } from 'node:fs';
import { digestOf, stampOfStats } from '../../../host/cache/digest.ts';
import { hashFile } from '../../../host/cache/snapshot.ts';
import { linkStatOf, statOf } from '../../../host/files/files.ts';
import { unlessThrown } from '../../../model/errors.ts';

/** Whether a file is there and of what kind, what is in it, or which names a folder has. */
export type Aspect = 'presence' | 'content' | 'names';

export type Input = `${Aspect} ${string}`;

export const pathOfInput = (input: Input): string => input.slice(input.indexOf(' ') + 1);

export const ABSENT = 'absent';

/** Whether the file is no input though it is there, as kit-rt's results among the sources are not. */
export type IsIgnored = (file: string) => boolean;

export function currentState(input: Input, isIgnored: IsIgnored): string {
  const file = pathOfInput(input);
  const own = linkStatOf(file);
  if (!own) return ABSENT;
  const [link, stats] = own.isSymbolicLink() ? [readlinkSync(file), statOf(file)] : ['', own];
  const stamp = input.startsWith('content') && stats?.isFile() ? stampOfStats(stats) : '';
  const names = input.startsWith('names') ? digestOfNames(file, isIgnored) : '';
  return `${stats?.mode} ${stamp}${names} ${link}`;
}

function digestOfNames(folder: string, isIgnored: IsIgnored): string {
  const names = unlessThrown(() => readdirSync(folder, { withFileTypes: true }))
    ?.filter(({ name }) => !isIgnored(`${folder}/${name}`))
    .map((entry) => entry.name + (entry.isDirectory() ? '/' : ''));
  return names ? digestOf(names.toSorted()) : ABSENT;
}

/** Tells that a file which a build made is the same though it was written again. Links have none. */
export function contentHash(file: string): string | undefined {
  const stats = linkStatOf(file);
  const hash = stats?.isFile() ? hashFile(file) : undefined;
  return hash && `${stats?.mode} ${hash}`;
}
