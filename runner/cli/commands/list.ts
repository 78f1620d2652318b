import path from 'node:path';
import { BUILD_RESULT_ID } from '../../model/build-system.ts';
import type { ResultKey } from '../../model/result.ts';
import type { Test } from '../../model/test.ts';
import { isRunnable, isSkipped } from '../../plan/job.ts';
import { planRun } from '../../plan/plan.ts';
import { selectTests, tagsOf } from '../../plan/select.ts';
import { withEngine, type Engine } from '../../run/engine.ts';
import { requireBuilt } from '../../run/evaluate/single-job.ts';
import { Fingerprints } from '../../run/history/fingerprints.ts';
import { History } from '../../run/history/history.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { sayJson, sayTable, warn } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';
import { showStep } from '../step-progress.ts';

export function list(paths: string[], flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    const settings = await settingsFrom(paths, flags);
    const listed = await withEngine(
      settings,
      { signal, warn, showProgress: showStep },
      testsToList,
    );
    const rows = listed.map(({ key, test }) => ({
      ...key,
      file: path.relative(settings.root, test.file),
      hosted: test.mode === 'hosted',
      tags: tagsOf(test),
      skip: test.skip,
      xfail: test.expectation.xfail,
    }));
    const noteOf = ({ skip, xfail }: (typeof rows)[number]): string =>
      skip === undefined ? (xfail === undefined ? '' : `xfail: ${xfail}`) : `skip: ${skip}`;
    if (flags.json) sayJson(rows);
    else sayTable(rows.map((row) => [row.case, row.tuple, row.variant, noteOf(row)]));
    return 0;
  });
}

/** Lists what `test` would run. The toolchains are probed only if the answer depends on them. */
async function testsToList(engine: Engine): Promise<{ key: ResultKey; test: Test }[]> {
  const { changed, ccs, cpus, project } = engine.settings;
  if (!project && !changed && ccs.length + cpus.length === 0) {
    const { selected } = await selectTests(engine);
    return selected.map(({ key, test, tupleLimit }) => ({
      key,
      test: { ...test, skip: test.skip ?? tupleLimit },
    }));
  }
  const { jobs } = await planRun(engine);
  // A project's tests are known only once it is built.
  for (const job of jobs
    .filter(isRunnable)
    .filter(({ key }) => project && key.case === BUILD_RESULT_ID))
    await requireBuilt(engine, job);
  const wanted = changed
    ? new History(engine).changedOf(jobs, await Fingerprints.of(jobs, engine))
    : jobs;
  return wanted.map((job) =>
    isSkipped(job) ? { ...job, test: { ...job.test, skip: job.reason } } : job,
  );
}
