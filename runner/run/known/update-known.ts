import path from 'node:path';
import { realFileOf, writeAtomically } from '../../host/files/files.ts';
import { withFolderLock } from '../../host/files/lock.ts';
import { PASS } from '../../judge/ending.ts';
import { excused } from '../../judge/judge-report.ts';
import { applyXfail } from '../../judge/verdict.ts';
import { memo } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { isFailure, type Result } from '../../model/result.ts';
import { isSourceCode } from '../../model/text/language.ts';
import type { SelectorTerm } from '../../model/text/selector.ts';
import type { Variant } from '../../model/variant.ts';
import { formatWay, steadyPartOf } from '../../model/way.ts';
import { KnownFailures, NO_REASON } from '../../sources/rules/known-failures.ts';
import { formatKnownFile, readKnownText } from '../../sources/rules/known-file.ts';
import type { Selected } from '../../sources/rules/selected.ts';
import { vocabularyOf } from '../../sources/rules/variants.ts';
import type { Engine } from '../engine.ts';
import { reviseKnownFile, type KnownScope, type Observation } from './revise.ts';
import { knownScopeOf, termsOf } from './scope.ts';

const LONGEST_REASON = 200;

/** A test's own `xfail` is not the file's business, and a build that fails is no test. */
function kindOf(
  { test, found }: Selected,
  { status, way }: Result,
): Observation['kind'] | undefined {
  if (status === 'skip') return 'skipped';
  if (status === 'xpass') return test.expectation.isKnownFailure ? 'mended' : undefined;
  return isFailure(status) && way && !found.isStandIn ? 'new' : undefined;
}

/** A reason that the user wrote outlives a change of way. One that only repeats the old way goes. */
function reasonFor({ test }: Selected, { message, knownWays }: Result): string {
  const old = test.expectation.xfail ?? NO_REASON;
  const [gist = ''] = steadyPartOf(old)
    .replace(/^exit /, '')
    .split(/[:,]/);
  const isUsers = knownWays && old !== NO_REASON && !knownWays.some((way) => way.includes(gist));
  return isUsers ? old : message.slice(0, LONGEST_REASON);
}

/** Almost any text parses as globs, so a slip in the path could rewrite a source or a config. */
export function requireKnownFile(
  { settings }: Engine,
  file: string,
  idsFor: KnownScope['idsFor'],
): void {
  const { lines } = new KnownFailures(settings, vocabularyOf(settings));
  // A C header may look like a file of comments, since `#define` starts with `#`.
  const isBlank = lines.length === 0 && !isSourceCode(file);
  if (isBlank || lines.some(({ rules }) => rules[0]?.selector)) return;
  const allIds = idsFor('**');
  // With no ids, as when no variant was built, nothing tells.
  if (allIds.length === 0 || lines.some(({ matches }) => allIds.some(matches))) return;
  throw new UserError(
    `no line of ${path.relative(settings.cwd, file)} names a test, so it may not be a file of known failures. Check the path after --known, or empty the file.`,
  );
}

/**
 * Implements `--update-known`. It rewrites the file, and returns the results that the new file
 * judges differently.
 */
export async function updateKnown<Key extends Selected>(
  engine: Engine,
  file: string,
  idsFor: KnownScope['idsFor'],
  results: [Key, Result][],
): Promise<[Key, Result][]> {
  const { settings } = engine;
  const terms = new Map<Variant, SelectorTerm[]>();
  const observed = results.flatMap(([job, result]) => {
    const kind = kindOf(job, result);
    if (!kind) return [];
    const observation: Observation = {
      id: job.test.id,
      kind,
      message: reasonFor(job, result),
      way: result.way && formatWay(result.way),
      words: job.selectorWords,
      terms: memo(terms, job.variant, () => termsOf(job.variant, settings)),
    };
    return { job, result, observation };
  });
  const scope = await knownScopeOf(engine, idsFor);
  const observations = observed.flatMap(({ result, observation }): Observation[] =>
    result.knownWays ? [{ ...observation, kind: 'mended' }, observation] : [observation],
  );
  const updated = path.relative(settings.root, file);
  // The file is read again, since its owner or another shard may have changed it during the run.
  const rewrite = (): void => {
    const before = new KnownFailures(settings, vocabularyOf(settings)).file;
    const text = formatKnownFile(reviseKnownFile(before, observations, scope));
    if (text !== readKnownText(file, updated))
      writeAtomically(file, text, 'Make it writable, or drop --update-known.');
  };
  const folder = path.dirname(realFileOf(file));
  if (!(await withFolderLock(folder, rewrite)))
    throw new UserError(
      `${updated} was not updated, because another process keeps ${folder} locked. Run again when that has ended.`,
    );

  return observed.flatMap(({ job, result, observation: { kind, message } }): [Key, Result][] => {
    if (kind === 'skipped') return [];
    const change =
      kind === 'new'
        ? {
            ...applyXfail(result, { xfail: message }, result.way),
            knownWays: undefined,
            tests: result.tests && excused(result.tests),
          }
        : { ...PASS, rerun: undefined, hint: undefined, location: null, excerpts: undefined };
    return [[job, { ...result, ...change, updated }]];
  });
}
