// The tests of a Makefile with no harness: its targets, and the user's commands.
import path from 'node:path';
import * as v from 'valibot';
import { judgePlainly } from '../../../judge/ending.ts';
import { UserError } from '../../../model/errors.ts';
import { NO_CONDITIONS, type OwnRules } from '../../../model/test.ts';
import { firstError } from '../../../model/text/build-messages.ts';
import { didYouMean } from '../../../model/text/suggest.ts';
import type { Execution } from '../../../platforms/executor.ts';
import { isCompiledFile } from '../record/creations.ts';
import type { FailedStep, Steps } from '../steps.ts';
import { NAMES_TESTS } from '../system.ts';
import { idsOf, type ListedTest, type ListingContext } from '../tests/listing.ts';
import { askForRules, doesSomething } from './database.ts';

export const USUAL_TARGETS = ['check', 'test', 'tests'];

export const WHY_NO_TARGET = `Its Makefile has no target check, test or tests. Name another with --make-target, or a shell command with --make-command`;

const NAME_A_TARGET =
  'Name a target that runs the tests with --make-target, or a command with --make-command';

export const targetsSchema = v.object({
  /** The command with its variables, and where it runs. */
  make: v.array(v.string()),
  folder: v.string(),
  targets: v.array(v.string()),
  /** Those that the project has written itself, and a generator has not. */
  ownTargets: v.array(v.string()),
  /** Those of the targets that are a program after the build. */
  programs: v.array(v.string()),
  /** A pattern rule takes any other name too. */
  takesAnyName: v.boolean(),
});

export type TargetListing = v.InferOutput<typeof targetsSchema>;

export async function listMakeTargets(
  steps: Steps,
  make: string[],
  folder: string,
): Promise<TargetListing | FailedStep> {
  const rules = await askForRules(steps, make, folder);
  if (!(rules instanceof Map)) return rules;
  const targets = [...rules].flatMap(([name, rule]) => (doesSomething(rule) ? name : []));
  const programs = targets.filter(
    (name) => !/\.(?:[ao]|lo|so[.\d]*)$/.test(name) && isCompiledFile(path.resolve(folder, name)),
  );
  return {
    make,
    folder,
    targets,
    ownTargets: targets,
    programs,
    takesAnyName: doesSomething(rules.get('.DEFAULT')),
  };
}

/** Gives the flags with which a Makefile that has none of the usual targets might run tests. */
export function likelyMakeFlags({ ownTargets, programs }: TargetListing): string[][] {
  const named = ownTargets.filter(
    (name) => NAMES_TESTS.test(name) && !/^\.|clean|\.\w+$/.test(name),
  );
  const phony = named.filter((name) => !programs.includes(name));
  return phony.length > 0
    ? phony.map((name) => ['--make-target', name])
    : named.map((name) => ['--make-command', `./${name}`]);
}

/** The harness's verdict, where the run got far enough to have one. */
export const judgeByHarness: OwnRules['judge'] = ({ harness, outcome }) =>
  harness?.verdict ?? judgePlainly(outcome);

const TARGET_RULES: OwnRules = { kind: 'own', judge: judgeByHarness, allowsInnerFailures: false };

function readTargetRun(execution: Execution, adviceIfIdle: string | false): Execution {
  const { outcome, guests = [], culprit, stderr } = execution;
  if (outcome.kind !== 'exited') return execution;
  if (outcome.code !== 0) {
    const diagnostics = stderr.text();
    const summary = guests.length === 0 && firstError(diagnostics)?.text;
    return summary
      ? {
          ...execution,
          outcome: { kind: 'not-built', summary, diagnostics, errors: '', wasRejected: true },
        }
      : execution;
  }
  if (guests.length === 0 && adviceIfIdle) {
    const reason = `it ran no program of the tuple, so it has tested nothing. ${adviceIfIdle}`;
    return { ...execution, outcome: { kind: 'not-run', reason } };
  }
  if (culprit?.ending.kind !== 'signalled') return execution;
  const message = `${path.basename(culprit.launch.program)} died of ${culprit.ending.signal}, and that was ignored`;
  const hint =
    'unless that crash is meant, make the recipe stop at a failure. "kit-rt debug" opens gdb on it';
  return { ...execution, harness: { verdict: { status: 'pass', message }, hint } };
}

/** One test that is a whole command. Only a check of the project's own may do without a program. */
export function commandTest(
  id: string,
  file: string,
  [program, ...args]: string[],
  cwd: string,
  adviceIfIdle: string | false = NAME_A_TARGET,
): ListedTest {
  return {
    id,
    file,
    program,
    fields: { args, cwd, ending: TARGET_RULES },
    conditions: NO_CONDITIONS,
    reusesOutputs: true,
    readRun: (execution) => readTargetRun(execution, adviceIfIdle),
  };
}

export function testsOfTargets(
  { make, folder, targets, ownTargets, takesAnyName }: TargetListing,
  { project, file }: ListingContext,
): ListedTest[] {
  const { makeTargets, makeCommands } = project;
  const missing = takesAnyName ? undefined : makeTargets.find((name) => !targets.includes(name));
  if (missing !== undefined)
    throw new UserError(
      `the Makefile has no target "${missing}". ${targets.length > 0 ? didYouMean(missing, targets) : 'It has none at all.'}`,
    );
  const usual = USUAL_TARGETS.filter((name) => ownTargets.includes(name));
  const chosen = makeTargets.length + makeCommands.length > 0 ? makeTargets : usual.slice(0, 1);
  const untried = usual.find((name) => !chosen.includes(name));
  const advice = untried ? `Try --make-target ${untried}` : NAME_A_TARGET;
  const commands = [
    ...chosen.map((name) => [...make, name]),
    ...makeCommands.map((text) => ['/bin/sh', '-c', text]),
  ];
  const ids = idsOf([...chosen, ...makeCommands]);
  // They share one folder, and may each build in it.
  return commands.map((command, at) => ({
    ...commandTest(ids[at] ?? '', file, command, folder, advice),
    conditions: { ...NO_CONDITIONS, after: ids.slice(0, at) },
  }));
}
