// Finds the first of clang's optional passes with which a case fails, with `-opt-bisect-limit`.
import { compileFlags, hasCpp, inputArguments } from '../build/compiler-flags.ts';
import { withSanitizers } from '../build/sanitizer-flags.ts';
import { isFile, readStart } from '../host/files/files.ts';
import { succeeded } from '../host/process/child.ts';
import { versionsOf, which } from '../host/process/which.ts';
import { memo } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { canBeCase, isPeerFile } from '../model/text/language.ts';
import type { Engine } from '../run/engine.ts';
import { requestOf, type RunnableJob } from '../sources/job.ts';
import type { Compiler } from '../toolchain/toolchain.ts';
import { baselineOf, meetsExpectation, printsTheSame, WRONG_OUTPUT_SYMPTOM } from './failure.ts';
import { clangJobOf, compilesWithClang, runSanitized } from './sanitized.ts';
import { nameOfVariant, requireVerdict, runTrial, symptomOfBuild, type TrialRun } from './trial.ts';

/** One run of a pass, as clang lists it. */
export interface PassRun {
  /** The smallest `-opt-bisect-limit` with which it runs. */
  number: number;
  name: string;
  /** This is undefined for a pass over the whole file. */
  function: string | undefined;
}

export interface Bisection {
  pass: PassRun;
  /** The source that the pass ran on, and the number of passes that run on it in all. */
  file: string;
  total: number;
  /** How the case fails with that pass, and how it fails with all of them. */
  symptom: string;
  fullSymptom: string;
  /** What the case does under the undefined-behaviour sanitizer at O0, unless it passes. */
  sanitizerSymptom: string | undefined;
}

/** clang lists its passes only when it has a limit, so this one stands for none. */
const NO_LIMIT = 2_000_000_000;
const MOST_STDERR = 256 * 2 ** 20;
const LISTED = /^BISECT: running pass \((\d+)\) (.*) on (.*)$/gm;

export const limitFlags = (limit: number): string[] => ['-mllvm', `-opt-bisect-limit=${limit}`];

export function passRunsIn(stderr: string): PassRun[] {
  let current: string | undefined;
  return Array.from(stderr.matchAll(LISTED), ([, number, name = '', unit = '']) => {
    const isModule = /^(?:\[module\]|module \()/.test(unit);
    // Older passes over a loop do not name its function, which is that of the pass before.
    const isUnnamed = /^(?:loop$|Loop at depth |region|basic block)/.test(unit);
    const named = /(?:^(?:function |SCC )?\(| in function )([^()]*)\)?$/.exec(unit)?.[1] ?? unit;
    current = isModule ? undefined : isUnnamed ? current : named;
    return { number: Number(number), name, function: current };
  });
}

interface LimitedObject {
  object: string;
  passes: PassRun[];
  /** How the compiler failed, if it did. */
  symptom: string | undefined;
}

async function compileWithLimit(
  { toolRunner, workspace }: Engine,
  job: RunnableJob,
  file: string,
  limit: number,
): Promise<LimitedObject> {
  const request = requestOf(job);
  const clang = job.toolchain.compiler as Compiler;
  const object = `${workspace.newPath()}.o`;
  const cflags = withSanitizers(request.cflags, request.sanitizers ?? [], clang);
  const command = [
    clang.path,
    ...compileFlags({ ...request, cflags }, clang, toolRunner.root),
    ...limitFlags(limit),
    '-Qunused-arguments',
    '-fno-crash-diagnostics',
    '-c',
    '-o',
    object,
    ...inputArguments([file], toolRunner.root),
  ];
  const finished = await toolRunner.run(command, { stderrLimit: MOST_STDERR });
  const stderr = finished.stderr.text();
  const diagnostics = stderr.replace(/^BISECT: .*\n/gm, '');
  const summary = finished.ending.kind === 'timed-out' ? 'clang timed out' : 'clang failed';
  return {
    object,
    passes: passRunsIn(stderr),
    symptom: succeeded(finished)
      ? undefined
      : symptomOfBuild({ summary, diagnostics, wasRejected: false }),
  };
}

/** With `-flto`, however it was given, clang writes bitcode for the linker to optimize. */
const isBitcode = ({ object }: LimitedObject): boolean =>
  isFile(object) && readStart(object, 4).toString('latin1') === 'BC\xc0\xde';

async function demangled({ toolRunner }: Engine, name: string): Promise<string> {
  const tool = which('llvm-cxxfilt') ?? versionsOf('llvm-cxxfilt')[0] ?? which('c++filt');
  if (!tool || !name.includes('_Z')) return name;
  const { stdout } = await toolRunner.run([tool], { stdin: Buffer.from(`${name}\n`) });
  return stdout.text().trim() || name;
}

/**
 * clang counts passes afresh for each source, so the sources are compiled one by one, and their
 * passes are searched as one sequence.
 */
export async function bisectCase(engine: Engine, job: RunnableJob): Promise<Bisection> {
  const { key, test } = job;
  const where = `${key.case} on ${nameOfVariant(job)}`;
  if (!compilesWithClang(job))
    throw new UserError(
      `bisect needs clang's -opt-bisect-limit, and ${nameOfVariant(job)} is built by another compiler. Choose a clang with --cc or --tuple.`,
    );
  const failing = await baselineOf(engine, job);
  const isPeers = (file: string): boolean => test.sources.peerCc !== undefined && isPeerFile(file);
  const sources = test.sources.files.filter((file) => canBeCase(file) && !isPeers(file));
  const objects = new Map<string, Promise<LimitedObject>>();
  const compile = (file: string, limit: number): Promise<LimitedObject> =>
    memo(objects, `${limit} ${file}`, () =>
      engine.slots.use('compile', () => compileWithLimit(engine, job, file, limit)),
    );
  const whole = await Promise.all(sources.map((file) => compile(file, NO_LIMIT)));
  const steps = sources.flatMap((file, at) =>
    (whole[at]?.passes ?? []).map((pass) => ({ file, at, pass })),
  );

  /** Runs the case with only the first `count` steps. A string says how a compile failed. */
  async function runWith(count: number): Promise<TrialRun | string> {
    const next = steps[count] ?? { at: Infinity, pass: { number: 0 } };
    const limitOf = (at: number): number =>
      at < next.at ? NO_LIMIT : at > next.at ? 0 : next.pass.number - 1;
    const built = await Promise.all(sources.map((file, at) => compile(file, limitOf(at))));
    const unbuilt = built.find(({ symptom }) => symptom !== undefined)?.symptom;
    if (unbuilt !== undefined) return unbuilt;
    const { files, cflags, peerCflags = cflags, ldflags } = test.sources;
    const trial = await runTrial(engine, job, {
      files: files.map((file) => built[sources.indexOf(file)]?.object ?? file),
      cflags: [...cflags, '-Qunused-arguments'],
      peerCflags,
      // A link of objects alone would not get the C++ library.
      ldflags: [...ldflags, ...(test.mode === 'hosted' && hasCpp(files) ? ['-lstdc++'] : [])],
    });
    requireVerdict(job, trial);
    return trial;
  }

  const unoptimized = await runWith(0);
  function symptomOf(trial: TrialRun | string): string | undefined {
    if (typeof trial === 'string') return trial;
    const mustMatch = test.expectation.mustAgree && typeof unoptimized !== 'string';
    const isRight =
      meetsExpectation(engine, job, trial) && (!mustMatch || printsTheSame(trial, unoptimized));
    return isRight ? undefined : (trial.symptom ?? WRONG_OUTPUT_SYMPTOM);
  }
  const early = symptomOf(unoptimized);
  const hasLto = whole.some(isBitcode) || test.sources.cflags.includes('-ffat-lto-objects');
  if (early !== undefined && hasLto)
    throw new UserError(
      `${where} still fails with the compiler's optional passes turned off (${early}), but with -flto the linker runs passes too, and bisect cannot turn those off. Bisect it without -flto, or try "kit-rt reduce".`,
    );
  if (early !== undefined)
    throw new UserError(
      `${where} fails with every optional pass turned off too (${early}), so there is no pass to name. The fault lies in the case, the emulator, or a part of the compiler that always runs. Try "kit-rt reduce".`,
    );
  const fullSymptom = symptomOf(await runWith(steps.length));
  if (fullSymptom === undefined)
    throw new UserError(
      failing.symptom === undefined && test.expectation.mustAgree
        ? `${where} prints the same with and without its optional passes, so there is no pass to name. Try "kit-rt reduce".`
        : `${where} failed once, and then passed when built for the search. Check with "kit-rt test --repeat 20" that it always fails.`,
    );

  let [good, bad, symptom] = [0, steps.length, fullSymptom];
  while (bad - good > 1) {
    engine.showProgress(`bisecting: ${bad - good} of ${steps.length} passes are left`);
    const middle = (good + bad) >> 1;
    const found = symptomOf(await runWith(middle));
    if (found === undefined) good = middle;
    else [bad, symptom] = [middle, found];
  }
  const step = steps[bad - 1];
  // A case that fails only now and then sends the search astray, so both ends are run again.
  if (!step || symptomOf(await runWith(good)) || !symptomOf(await runWith(bad)))
    throw new UserError(
      `${where} does not do the same every time, so the search cannot be trusted. Check it with "kit-rt test --repeat 20".`,
    );

  const checker = await clangJobOf(engine, job);
  const sanitized = checker && (await runSanitized(engine, checker));
  const { pass, file, at } = step;
  return {
    pass: { ...pass, function: pass.function && (await demangled(engine, pass.function)) },
    file,
    total: whole[at]?.passes.length ?? 0,
    symptom,
    fullSymptom,
    sanitizerSymptom: sanitized?.result.status === 'build-error' ? undefined : sanitized?.symptom,
  };
}
