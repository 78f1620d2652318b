// The log of a failed build, or else of configuring, is copied to the results folder, since a tree may not last.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { linkStatOf, readStart, readText } from '../../host/files/files.ts';
import { inheritedValues } from '../../host/inherited.ts';
import { UserError } from '../../model/errors.ts';

/** Each log starts with a build tool's command, or with the reason for running it. */
const OPENING =
  /^(?:\$ .*\/(?:cmake'? -S |meson'? (?:setup|runpython) |ninja'? -j|(?:make|autoreconf|configure)'?\s)|# Configuring again|# For all variants)/;

/** Removes the copy of an earlier run. Returns the function that makes one, and gives its path. */
export function logKeeper({ out, mayWriteOut }: Settings, label: string): (log: string) => string {
  if (!mayWriteOut) return (log) => log;
  const copy = path.join(out, 'logs', `${label.replace(/[^\p{L}\d+_.-]+/gu, '-')}.log`);
  const stats = linkStatOf(copy);
  if (stats && !(stats.isFile() && OPENING.test(readStart(copy, 4096).toString())))
    throw new UserError(
      `the build's log would replace ${copy}, which kit-rt did not write. Move it, or choose another results folder with --out.`,
    );
  if (stats) rmSync(copy);
  return (log) => {
    mkdirSync(path.dirname(copy), { recursive: true });
    writeFileSync(copy, inheritedValues().text(readText(log)));
    return copy;
  };
}
