import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import type { WrittenSetting } from '../../config/test-entries.ts';
import type { ResultKey } from '../../model/result.ts';
import { printableLine } from '../../report/text.ts';
import { withEngine, type Engine } from '../../run/engine.ts';
import { History } from '../../run/history.ts';
import { requireListed } from '../../run/one-test.ts';
import { planRun } from '../../run/plan.ts';
import { fingerprintsOf } from '../../run/run.ts';
import { selectTests } from '../../run/select.ts';
import { isSkipped } from '../../sources/job.ts';
import { settingsApplyingTo } from '../../sources/rules/applying-settings.ts';
import type { Selected } from '../../sources/rules/selected.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { sayJson, sayTable } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

interface Listed extends ResultKey {
  skip: string | undefined;
  xfail: string | undefined;
  settings: WrittenSetting[];
}

function headOf({ case: id, tuple, variant, skip, xfail }: Listed): string[] {
  const note = skip === undefined ? xfail && `xfail: ${xfail}` : `skip: ${skip}`;
  return [id, tuple, variant, note ?? ''];
}

const textOf = ({ name, value }: WrittenSetting): string =>
  printableLine(`${name} ${value}`.trim());

const phraseOf = (one: WrittenSetting): string => `${textOf(one)} (${printableLine(one.origin)})`;

/** Picks the settings that are given to single tests from outside, which their files do not show. */
function fromOutside({ programs, overrides }: Settings): (setting: WrittenSetting) => boolean {
  const entries = [...programs, ...overrides];
  const origins = new Set(entries.flatMap((one) => one.directives.map(({ origin }) => origin)));
  return ({ name, origin }) => name === 'known' || origins.has(origin);
}

function sayInFull(row: Listed): void {
  sayTable([headOf(row)]);
  sayTable(row.settings.map((one) => ['', textOf(one), one.origin]));
}

export const list = interruptible(async (hooks, paths: string[], flags: Flags) => {
  const settings = settingsFrom(paths, flags);
  const listed = await withEngine(settings, hooks, testsToList);
  const rows = listed.map(({ key, test, ...selected }) => ({
    ...key,
    file: path.relative(settings.root, test.file),
    hosted: test.mode === 'hosted',
    tags: test.tags,
    skip: test.skip,
    xfail: test.expectation.xfail,
    settings: settingsApplyingTo(selected, settings),
  }));
  if (flags.json) sayJson(rows);
  else if (flags.verbose) rows.forEach(sayInFull);
  else {
    const outside = fromOutside(settings);
    sayTable(
      rows.map((row) => [...headOf(row), row.settings.filter(outside).map(phraseOf).join('; ')]),
    );
  }
  return 0;
});

/** Lists what `test` would run. The toolchains are probed only if the answer depends on them. */
async function testsToList(engine: Engine): Promise<Selected[]> {
  const { changed, ccs, cpus } = engine.settings;
  const selection = await selectTests(engine);
  const { selected } = selection;
  const needsTools =
    changed || ccs.length + cpus.length > 0 || selected.some(({ found }) => found.isStandIn);
  if (!needsTools) return selected.map((one) => withSkip(one, one.test.skip ?? one.tupleLimit));
  const plan = await planRun(engine, selection);
  const { jobs } = plan;
  await requireListed(engine, jobs);
  const wanted = changed ? new History(engine).changedOf(jobs, await fingerprintsOf(plan)) : jobs;
  return wanted.map((job) => (isSkipped(job) ? withSkip(job, job.reason) : job));
}

const withSkip = (one: Selected, skip?: string): Selected => ({
  ...one,
  test: { ...one.test, skip },
});
