// A case that is renamed without its file of expected output passes whatever it prints.
import path from 'node:path';
import { isFolder } from '../../host/files/files.ts';
import { walkFolder } from '../../host/files/walk.ts';
import { unique } from '../../model/collections.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import { filesOfTree } from '../../model/test.ts';
import { isCompiled, withoutExtension } from '../../model/text/language.ts';
import type { FoundTest } from '../rules/found-test.ts';

const fold = (file: string): string => file.normalize().toLowerCase();

/** Lists the `*.expected` files among the cases that have no source of their name beside them. */
function ownerlessFiles(paths: string[]): string[] {
  const besideNamed = unique(paths.filter((one) => !isFolder(one)).map((one) => path.dirname(one)));
  const files = [
    ...paths.filter(isFolder).flatMap((folder) => [...walkFolder(folder)]),
    ...besideNamed.flatMap((folder) => [...walkFolder(folder, { depth: 1 })]),
  ].flatMap(({ file, kind }) => (kind === 'file' ? file : []));
  const owners = new Set(
    files.filter(isCompiled).flatMap((file) => [fold(file), fold(withoutExtension(file))]),
  );
  return unique(files).filter(
    (file) => /\.expected$/i.test(file) && !owners.has(fold(withoutExtension(file))),
  );
}

/** Drops the files that a test names on any variant, as its expected output, input or data. */
function notNamedBy(tests: FoundTest[], files: string[]): string[] {
  const rules = tests.flatMap(({ id, rules }) => rules.map(({ fields }) => ({ id, ...fields })));
  const named = new Set([
    ...rules.map(({ id, outputFileFor }) =>
      unlessRefused(() => outputFileFor?.(path.basename(id))),
    ),
    ...rules.map(({ stdinFile }) => stdinFile),
    ...unique(rules.flatMap(({ data = [] }) => data)).flatMap(filesOfTree),
  ]);
  return files.filter((file) => !named.has(file));
}

/** A fault in a case or a rule that this run does not use is no reason to stop it. */
const unlessRefused = <T>(work: () => T): T | undefined => unlessThrown(work, UserError);

/**
 * Lists the files of expected output that no case uses. `findAll` gives the cases that the run left
 * out too, since one of them may name such a file.
 */
export function unusedExpectedFiles(
  paths: string[],
  tests: FoundTest[],
  findAll: () => FoundTest[],
): string[] {
  const ownerless = unlessRefused(() => ownerlessFiles(paths)) ?? [];
  const doubtful = ownerless.length > 0 ? notNamedBy(tests, ownerless) : [];
  return doubtful.length > 0 ? notNamedBy(unlessRefused(findAll) ?? [], doubtful) : [];
}
