import path from 'node:path';
import { realFileOf } from '../../host/files/files.ts';
import { withErrorPrefix } from '../../model/errors.ts';
import type { SourceContext } from '../../sources/context.ts';
import type { Selected } from '../../sources/rules/selected.ts';
import type { Selection } from '../select.ts';

function expectedFileOf({ test }: Selected): string | undefined {
  const { outputFile } = test.expectation;
  return outputFile === undefined ? undefined : realFileOf(outputFile);
}

/** The tests that do not run, but share an expected file that `--update` may rewrite. */
export function absentVotersOf(
  { selected, leftOut, outsiders }: Selection,
  { settings }: SourceContext,
): Selected[] {
  const files = new Set(selected.map(expectedFileOf));
  files.delete(undefined);
  const sharesFile = (one: Selected): boolean => files.has(expectedFileOf(one));
  const [first] = files;
  if (first === undefined) return [];
  const place = `--update cannot tell whether other cases share an expected file, such as ${path.relative(settings.cwd, first)}`;
  return [...leftOut, ...withErrorPrefix(place, outsiders)].filter(sharesFile);
}
