import path from 'node:path';
import { FormatError } from '../../binary/cursor.ts';
import type { Settings } from '../../config/settings.ts';
import { stampOf } from '../../host/cache/digest.ts';
import { isFile, readBytes, readText, realFolderOf, statOf } from '../../host/files/files.ts';
import { memo, unique } from '../../model/collections.ts';
import { COVERAGE_VERSION, type Coverage, type UncountedRun } from '../../model/coverage.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import { keyOf } from '../../model/result.ts';
import { canBeCase } from '../../model/text/language.ts';
import { compareText, listSome } from '../../model/text/words.ts';
import type { Execution } from '../../platforms/executor.ts';
import type { ProgramCounts } from '../../platforms/tallies.ts';
import { isRunnable, type Job, type ProjectCode, type RunnableJob } from '../../sources/job.ts';
import { fileNamerFor } from './file-names.ts';
import { ProgramReader, type MappedProgram, type NameFile } from './programs.ts';
import { TupleTotals } from './totals.ts';

/** What one run of a test has to add. It needs none of the test's files. */
export interface CountedRun {
  programs: { program: MappedProgram; sections: Uint8Array[] }[];
  /** Why some of its programs add nothing. */
  doubts: string[];
}

/** The callers of a function that ends the case never go on, but their counts would say that they had. */
function whyEndedMidway({ outcome, skipReason }: Execution, { functions }: MappedProgram): string {
  if (skipReason !== undefined) return 'it ended in kit_skip';
  const check = outcome.kind === 'exited' ? outcome.failedCheck : undefined;
  if (!check?.file) return '';
  const isInMain = functions.some(
    ({ shape: { name, body } }) =>
      ['main', 'test_main'].includes(name) &&
      path.basename(body.file) === path.basename(check.file) &&
      check.line >= body.line &&
      check.line <= body.endLine,
  );
  return isInMain ? '' : 'a check ended it inside a call';
}

/** Gathers the coverage of one run of `kit-rt test`. */
export class CoverageCollector {
  readonly #settings: Settings;
  readonly #startedAt = Date.now();
  readonly #nameFile: NameFile;
  readonly #reader = new ProgramReader();
  /** Many of a project's tests run the same program or library. */
  readonly #projectPrograms = new Map<string, MappedProgram | undefined>();
  /** For each variant of a project, the built files that have been read, with their stamps. */
  readonly #noted = new Map<ProjectCode, Set<string>>();
  readonly #byTuple = new Map<string, TupleTotals>();
  readonly #uncounted: UncountedRun[] = [];

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#nameFile = fileNamerFor(settings);
  }

  /** Call it before a test runs, since a project's test may remove what the build has made. */
  noteBuildOf({ projectCode, key }: RunnableJob): void {
    if (projectCode && !this.#noted.has(projectCode)) this.#noteBuilt(projectCode, key.tuple);
  }

  /** Call it while the test's files are still there. */
  read(job: RunnableJob, execution: Execution): CountedRun {
    const run: CountedRun = { programs: [], doubts: [] };
    for (const counts of execution.artifacts.counts ?? []) {
      const program = this.#programOf(job, counts);
      const { own, forks, name = 'it' } = counts;
      const size = (own ?? forks)?.length;
      if (program && (size ?? program.counterBytes) === program.counterBytes) {
        const doubt = own ? whyEndedMidway(execution, program) : `${name} did not run to its end`;
        const sections = [doubt ? undefined : own, forks].flatMap((one) => (one ? [one] : []));
        run.programs.push({ program, sections });
        if (doubt && program.functions.length > 0) run.doubts.push(doubt);
      } else if (own?.some(Boolean)) run.doubts.push(`${name} has lost its coverage records`);
    }
    return run;
  }

  add({ key }: Job, { programs, doubts }: CountedRun): void {
    for (const { program, sections } of programs) this.#totalsOn(key.tuple).add(program, sections);
    for (const reason of unique(doubts)) this.#uncounted.push({ ...key, reason });
  }

  /** `jobs` are all that were planned. `partial` says why some of them have not run. */
  finish(jobs: Job[], partial: string | undefined): Coverage {
    const { root, coverageMin } = this.#settings;
    const projects = new Map(
      jobs.filter(isRunnable).map((job) => [job.projectCode, job.key.tuple]),
    );
    for (const [code, tuple] of projects) if (code) this.#noteBuilt(code, tuple);
    const sources = [
      ...jobs.flatMap(({ test }) => test.sources.files),
      ...[...projects.keys()].slice(0, 1).flatMap((code) => code?.sourceFiles() ?? []),
    ];
    const names = unique([
      ...[...this.#byTuple.values()].flatMap((totals) => [...totals.files]),
      ...unique(sources)
        .filter(canBeCase)
        .flatMap((file) => this.#nameFile(file) ?? []),
    ]);
    const tuples = unique(jobs.map(({ key }) => key.tuple)).filter((one) => this.#byTuple.has(one));
    const since = Math.max(
      this.#startedAt,
      ...Array.from(projects.keys(), (code) => code?.builtAt ?? 0),
    );
    const pathOf = (name: string): string => path.join(realFolderOf(root), name);
    const edited = names.filter((name) => {
      const savedAt = statOf(pathOf(name))?.mtimeMs ?? 0;
      return savedAt > since + 1 && savedAt <= Date.now();
    });
    const files = names.toSorted(compareText).map((name) => {
      const source = unlessThrown(() => readText(pathOf(name)).replace(/\r\n?/g, '\n')) ?? '';
      const byTuple = (edited.includes(name) ? [] : tuples).flatMap((tuple) => {
        const counts = this.#totalsOn(tuple).countsOf(name, source);
        return counts ? [[tuple, counts] as const] : [];
      });
      return { path: name, source, byTuple: Object.fromEntries(byTuple) };
    });
    if (edited.length > 0) partial ??= `${listSome(edited, 3)} changed during the run`;
    const uncounted = this.#uncounted.toSorted((a, b) => compareText(keyOf(a), keyOf(b)));
    const leastPercent = coverageMin;
    return { version: COVERAGE_VERSION, tuples, partial, leastPercent, uncounted, files };
  }

  #totalsOn(tuple: string): TupleTotals {
    return memo(this.#byTuple, tuple, () => new TupleTotals());
  }

  /** Code that no test has loaded was compiled all the same. A file that cannot be read is test data. */
  #noteBuilt(code: ProjectCode, tuple: string): void {
    const noted = memo(this.#noted, code, () => new Set<string>());
    for (const file of code.builtFiles()) {
      const stamped = `${file} ${stampOf(file)}`;
      if (noted.has(stamped)) continue;
      noted.add(stamped);
      const program = unlessThrown(() => this.#readProgram(file, code));
      if (program) this.#totalsOn(tuple).add(program, []);
    }
  }

  #programOf(job: RunnableJob, { file }: ProgramCounts): MappedProgram | undefined {
    const { projectCode, toolchain } = job;
    const read = (): MappedProgram | undefined =>
      isFile(file) ? this.#readProgram(file, projectCode) : undefined;
    try {
      return projectCode ? memo(this.#projectPrograms, file, read) : read();
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      throw new UserError(
        `--coverage cannot read what ${toolchain.compiler?.path} made of ${job.key.case}: ${error.message}. Choose a clang from 14 to 22 with --cc.`,
      );
    }
  }

  #readProgram(file: string, code: ProjectCode | undefined): MappedProgram | undefined {
    return this.#reader.read(readBytes(file), (compiled) => {
      const original = code ? code.originalOf(compiled) : compiled;
      return original && this.#nameFile(original);
    });
  }
}
