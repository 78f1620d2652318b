import path from 'node:path';
import { isFile } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { NO_CONDITIONS } from '../../model/test.ts';
import { commandTest } from '../tree/make/targets.ts';
import { idsOf, type ListedTest, type ListingContext } from '../tree/tests/listing.ts';
import { automakeRules, readLoggedRun, readSerialRun } from './automake-rules.ts';
import type { HarnessFolder } from './harness.ts';

/** Make would take the log of an earlier attempt for up to date. `$0` is the test's own file. */
const RUNS_AFRESH = 'rm -f "$1" "${1%.log}.trs" && shift && exec "$@"';

/** The folders of the project's copy and of its build. */
export interface AutomakeFolders {
  source: string;
  objects: string;
}

type HarnessTest = HarnessFolder['tests'][number];

function testsOfFolder(
  harness: HarnessFolder,
  { source, objects }: AutomakeFolders,
  { project, file: top }: ListingContext,
): ListedTest[] {
  const { folder, make, env, tests, isParallel, hasCheckLocal } = harness;
  const idOf = (name: string): string => {
    const file = path.resolve(folder, name);
    return path.relative(isInside(source, file) ? source : objects, file);
  };
  const file = [path.join(project.folder, idOf('Makefile.am'))].find(isFile) ?? top;
  const idOfLog = (log: string): string => idOf(tests.find((one) => one.log === log)?.name ?? log);

  function commandOf({ name, log, after }: HarnessTest): string[] {
    if (log === undefined) return [...make, '-s', 'check-TESTS', `TESTS=${name}`];
    const own = [objects, source].map((one) => path.join(one, idOf(name))).find(isFile) ?? name;
    return [
      '/bin/sh',
      '-c',
      RUNS_AFRESH,
      own,
      log,
      ...make,
      '-s',
      ...after.map((one) => `--old-file=${one}`),
      log,
    ];
  }

  const listed = tests.map((test, at): ListedTest => {
    const { name, log, isExpectedToFail } = test;
    const [program, ...args] = commandOf(test);
    const dependencies = test.after.map(idOfLog);
    const earlier = isParallel ? [] : tests.slice(0, at).map((one) => idOf(one.name));
    return {
      id: idOf(name),
      file,
      program,
      fields: { args, env, cwd: folder, ending: automakeRules(isExpectedToFail) },
      conditions: { ...NO_CONDITIONS, dependencies, after: [...dependencies, ...earlier] },
      readRun:
        log === undefined ? readSerialRun : (run) => readLoggedRun(run, path.resolve(folder, log)),
    };
  });
  if (!hasCheckLocal) return listed;
  const local = commandTest(idOf('check-local'), file, [...make, 'check-local'], folder, false);
  const after = listed.map(({ id }) => id);
  const conditions = { ...NO_CONDITIONS, after, weight: Infinity };
  return [...listed, { ...local, fields: { ...local.fields, env }, conditions }];
}

/** Make starts a test's prerequisites first, and else keeps to the order of the list. */
function inOrder(tests: ListedTest[]): ListedTest[] {
  const byId = new Map(tests.map((test) => [test.id, test]));
  const [seen, ordered] = [new Set<ListedTest>(), new Array<ListedTest>()];
  function visit(test: ListedTest | undefined): void {
    if (!test || seen.has(test)) return;
    seen.add(test);
    for (const id of test.conditions.dependencies) visit(byId.get(id));
    const done = new Set(ordered.map(({ id }) => id));
    ordered.push({
      ...test,
      conditions: { ...test.conditions, after: test.conditions.after.filter((id) => done.has(id)) },
    });
  }
  for (const test of tests) visit(test);
  return ordered;
}

export function automakeTests(
  harness: HarnessFolder[],
  folders: AutomakeFolders,
  context: ListingContext,
): ListedTest[] {
  const tests = harness.flatMap((one) => inOrder(testsOfFolder(one, folders, context)));
  const ids = idsOf(tests.map(({ id }) => id));
  return tests.map((test, at) => ({ ...test, id: ids[at] ?? test.id }));
}
