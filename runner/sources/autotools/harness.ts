// Learns Automake's tests from a real `make check`. That gets a stand-in as its `$(MAKE)`, which builds
// all that the tests of a folder need, and writes them down in place of running them.
import path from 'node:path';
import { quote } from 'shlex';
import * as v from 'valibot';
import { isFolder, namesIn, readText } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import type { Originals } from '../tree/copy/originals.ts';
import { askForRules, type MakeRule } from '../tree/make/database.ts';
import { textOrEmpty } from '../tree/make/run-make.ts';
import type { FailedStep, Steps } from '../tree/steps.ts';

/** Its rule builds any test that is a script, and prints the lists. Only the parallel harness has logs. */
export const LISTING_MAKEFILE = `kit-rt-list: $(TESTS)
\t$(file >$(KIT_RT_NOTES)/tests,$(TESTS))
\t$(file >$(KIT_RT_NOTES)/logs,$(TEST_LOGS))
\t$(file >$(KIT_RT_NOTES)/xfail,$(XFAIL_TESTS))
`;

/** With no tests, `check-TESTS` still makes whatever the project has added to its rule. */
export const standInScript = (
  make: string,
  listingMakefile: string,
  notes: string,
): string => `#!/bin/sh
goals=
for word; do
  shift
  case $word in check-TESTS | check-local) goals="$goals $word" ;; *) set -- "$@" "$word" ;; esac
done
[ -n "$goals" ] || exec ${quote(make)} "$@"
count=1000
until mkdir ${quote(notes)}/$count 2>/dev/null; do count=$((count + 1)); [ $count -lt 9999 ] || exit 1; done
notes=${quote(notes)}/$count
pwd -P >"$notes/folder"
echo "$goals" >"$notes/goals"
env -0 >"$notes/env"
for word; do printf '%s\\0' "$word"; done >"$notes/words"
case $goals in *check-TESTS*) ;; *) exit 0 ;; esac
${quote(make)} "$@" -f Makefile -f ${quote(listingMakefile)} KIT_RT_NOTES="$notes" kit-rt-list &&
  exec ${quote(make)} "$@" check-TESTS TESTS= TEST_LOGS= >/dev/null
`;

export const harnessFolderSchema = v.object({
  folder: v.string(),
  /** The command with which `make check` goes on there, and the variables that it exports by then. */
  make: v.array(v.string()),
  env: v.array(v.tuple([v.string(), v.string()])),
  hasCheckLocal: v.boolean(),
  isParallel: v.boolean(),
  tests: v.array(
    v.object({
      name: v.string(),
      /** It is absent under the serial harness. */
      log: v.optional(v.string()),
      isExpectedToFail: v.boolean(),
      /** The logs of the tests that must run first. */
      after: v.array(v.string()),
    }),
  ),
});

export type HarnessFolder = v.InferOutput<typeof harnessFolderSchema>;

/** These describe one run of Make, or of the shell. */
const PASSING_VARIABLES =
  /^(?:MAKE(?:FLAGS|LEVEL|OVERRIDES|_TERM\w+)?|MFLAGS|_|(?:OLD)?PWD|SHLVL|LANGUAGE)$/;

async function readFolder(
  notes: string,
  make: string,
  steps: Steps,
  inherited: Record<string, string>,
): Promise<HarnessFolder | FailedStep> {
  const text = (name: string): string => readText(`${notes}/${name}`);
  const [folder, goals] = [text('folder').slice(0, -1), text('goals')];
  const command = [make, ...text('words').split('\0').slice(0, -1)];
  const hasTests = goals.includes('check-TESTS');
  const wordsIn = (name: string): string[] =>
    hasTests ? text(name).split(/\s+/).filter(Boolean) : [];
  const [names = [], logs = [], xfail = []] = ['tests', 'logs', 'xfail'].map(wordsIn);
  const rules =
    logs.length > 1 ? await askForRules(steps, command, folder) : new Map<string, MakeRule>();
  if (!(rules instanceof Map)) return rules;
  const env = text('env')
    .split('\0')
    .slice(0, -1)
    .map((pair): [string, string] => [
      pair.split('=', 1)[0] ?? '',
      pair.slice(pair.indexOf('=') + 1),
    ])
    .filter(([name, value]) => inherited[name] !== value && !PASSING_VARIABLES.test(name));
  const tests = names.map((name, at) => ({
    name,
    log: logs[at],
    isExpectedToFail: xfail.includes(name),
    after: rules.get(logs[at] ?? '')?.prerequisites.filter((one) => logs.includes(one)) ?? [],
  }));
  return {
    folder,
    make: command,
    env,
    hasCheckLocal: goals.includes('check-local'),
    isParallel: logs.length > 0 && !rules.has('.NOTPARALLEL'),
    // Make runs a test once, however often it is listed.
    tests: tests.filter(({ name }, at) => names.indexOf(name) === at),
  };
}

/** Reads what the stand-in has written into `notes`, in the order of `make check`. */
export async function readHarnessNotes(
  notes: string,
  make: string,
  steps: Steps,
  inherited: Record<string, string>,
): Promise<HarnessFolder[] | FailedStep> {
  // A second try of the build writes the same run down again.
  const folders = new Map<string, HarnessFolder>();
  for (const name of namesIn(notes).toSorted()) {
    const read = await readFolder(path.join(notes, name), make, steps, inherited);
    if ('output' in read) return read;
    folders.set(JSON.stringify(read), read);
  }
  return [...folders.values()];
}

/** A project's own rule for `check` may do anything around the tests, so only all of it gives a verdict. */
export function replacesCheck({ top, files }: Originals, folder: string, objects: string): boolean {
  return [...files.keys()].some((name) => {
    const file = `${top}/${name}`;
    const builtIn = path.join(objects, path.relative(folder, path.dirname(file)));
    return (
      name.endsWith('.am') &&
      isInside(folder, file) &&
      isFolder(builtIn) &&
      /^check(?:-am)?\s*:(?!=)/m.test(textOrEmpty(file))
    );
  });
}
