import path from 'node:path';
import type { Options } from '../config/options.ts';
import { resolveSettings } from '../config/settings.ts';
import { isFile } from '../host/files.ts';
import { UserError } from '../model/errors.ts';
import { isProblem, keyOf } from '../model/result.ts';
import type { Settings } from '../model/settings.ts';
import { unique } from '../model/words.ts';
import { loadReport } from '../report/load.ts';

/** Settings for `--failed`. Cases, tuples and variants that are not named are the last run's. */
export async function settingsOfLastFailures(options: Options): Promise<Settings> {
  const { out, root, cwd, ccs } = await resolveSettings(options);
  const file = path.join(out, 'results.json');
  if (!isFile(file)) {
    throw new UserError(
      `--failed needs the last run's ${path.relative(cwd, file)}, which is not there. Run without --failed first.`,
    );
  }
  const { results, suites, complete } = loadReport(file);
  // What was cancelled is not known to pass.
  const failures = results.filter(({ status }) => isProblem(status) || status === 'cancelled');
  if (failures.length === 0) {
    throw new UserError(
      `no case selected: the last run ${complete ? 'had' : 'was cut short with'} no failures. Run without --failed.`,
    );
  }
  const failing = suites.filter((suite) =>
    failures.some((one) => one.tuple === suite.tuple && one.variant === suite.variant),
  );
  const orNothing = (values: (string | undefined)[]): string[] | undefined => {
    const given = unique(values).filter((value) => value !== undefined);
    return given.length > 0 ? given : undefined;
  };
  const isNamed = options.bundled || [options.cases ?? []].flat().length > 0;
  const settings = await resolveSettings({
    ...options,
    cases: isNamed
      ? options.cases
      : unique(failures.map((one) => path.resolve(root, one.file))).filter(isFile),
    tuples: options.tuples ?? orNothing(failing.map((suite) => suite.tuple)),
    opt: options.opt ?? orNothing(failing.map((suite) => suite.opt)),
    cc: ccs.length > 0 ? options.cc : orNothing(failing.map((suite) => suite.cc)),
    cpu: options.cpu ?? orNothing(failing.map((suite) => suite.cpu)),
  });
  return { ...settings, only: new Set(failures.map(keyOf)) };
}
