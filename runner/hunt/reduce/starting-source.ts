// Makes the text that a reduction starts from, which must fail away from the case's folder too.
import { UserError } from '../../model/errors.ts';
import { scanC } from '../../model/text/c-text.ts';
import type { Baseline } from '../failure.ts';
import type { CandidateCheck } from './candidates.ts';
import { readSource, withHeadersInlined, withHeadersLinked } from './headers.ts';

export function withoutComments(source: string): string {
  const { comments } = scanC(source);
  const pieces = comments.map(({ start }, at) => source.slice(comments[at - 1]?.end ?? 0, start));
  return [...pieces, source.slice(comments.at(-1)?.end ?? 0)].join(' ');
}

/**
 * A check that returns `__LINE__` would fail with another number once any line above it is gone, so
 * its line is given a `#line`.
 */
function pinnedForms(source: string, { job, symptom = '' }: Baseline): string[] {
  const line = Number(/^(?:check|exit|returned) (\d+)/.exec(symptom)?.[1]);
  const lines = source.split('\n');
  const mayBeLine = line >= 1 && line <= lines.length;
  return mayBeLine && withHeadersInlined(job.test.file, source).includes('__LINE__')
    ? [lines.toSpliced(line - 1, 0, `#line ${line}`).join('\n')]
    : [];
}

export async function startingSource(failing: Baseline, check: CandidateCheck): Promise<Buffer> {
  const { test, key } = failing.job;
  const original = readSource(test.file);
  // A header that other sources share must stay whole, or the files would come to disagree.
  const ways = [...(test.sources.files.length > 1 ? [] : [withHeadersInlined]), withHeadersLinked];
  let objection: string | undefined;
  for (const text of [...pinnedForms(original, failing), original])
    for (const way of ways) {
      const source = Buffer.from(withoutComments(way(test.file, text)));
      objection = await check(source);
      if (objection === undefined) return source;
    }
  throw new UserError(
    `a copy of ${key.case} does not fail as the case did: ${objection}. Make it fail the same way every time, from any folder, and save it as UTF-8.`,
  );
}
