import { mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stampOf, wasSavedSince } from '../../host/cache/digest.ts';
import { readText, statOf } from '../../host/files/files.ts';
import { removeTree } from '../../host/process/workspace.ts';
import { unique } from '../../model/collections.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import { writeCompilerScripts, type CompilerScripts } from './compiler-scripts.ts';
import { failureOfStep } from './first-error.ts';
import { keepOnlyObjects, markAsNew, removeLeftovers, stampsOfTree } from './leftovers.ts';
import { graphOf, isProgram, targetsOf, type NinjaTool } from './ninja.ts';
import { mostOf, redoForSources, type Redo } from './redo.ts';
import type { ProjectSources, SourceScan } from './sources.ts';
import type { FailedStep, Steps } from './steps.ts';
import type { SystemDriver } from './system.ts';
import {
  readTreeRecord,
  recordSources,
  startObserving,
  writeTreeRecord,
  type BuildObservations,
  type TreeRecord,
} from './tree-record.ts';

/** The places inside a tree's folder. */
export const layoutOf = (
  tree: string,
): Record<'tree' | 'build' | 'toolsFolder' | 'record' | 'log', string> => ({
  tree,
  build: `${tree}/build`,
  toolsFolder: `${tree}/tools`,
  record: `${tree}/record`,
  log: `${tree}/build.log`,
});

export interface TreeParts {
  layout: ReturnType<typeof layoutOf>;
  sources: ProjectSources;
  driver: SystemDriver;
  scripts: CompilerScripts;
  steps: Steps;
  /** The command that builds, without its targets. */
  ninja: string[];
  /** A digest of the tools and options. A tree that was made with others is made again. */
  identity: string;
  /** The folder in which the configure step runs, and so where the paths in its options start. */
  root: string;
  /** The environment of the build, which the tests inherit too. */
  env: Record<string, string>;
  /** Copies the log of a failed build to where it will last, and returns that path. */
  keepLog: () => string;
  warn: (message: string) => void;
}

/** One project, configured and built for one variant. */
export class BuildTree {
  readonly parts: TreeParts;
  /** The build system's list of tests, as JSON. It is only valid while there is no `failure`. */
  listing = '';
  failure: BuildFailure | undefined;
  record: TreeRecord | undefined;
  #seenWrites: number | undefined;
  #sourceFolders: Iterable<string> = [];

  constructor(parts: TreeParts) {
    this.parts = parts;
  }

  /** Brings the tree up to date. Later calls do so again only if another tree may have spoilt it. */
  async update(): Promise<void> {
    const { sources, layout, keepLog } = this.parts;
    if (this.#seenWrites === sources.writes) return;
    const failed = await this.#update();
    this.#seenWrites = sources.writes;
    this.failure = failed && {
      ...failureOfStep(failed, { build: layout.build, source: sources.folder }),
      log: keepLog(),
    };
  }

  /** Notes the time, so that the next run can tell what this one's tests wrote among the sources. */
  close(): void {
    const { log } = this.parts.layout;
    if (statOf(log)) utimesSync(log, new Date(), new Date());
  }

  async #update(): Promise<FailedStep | undefined> {
    const { layout, steps } = this.parts;
    const { old, redo } = this.#survey();
    const kept = redo === 'afresh' ? undefined : old;
    // Without its record, a tree whose run is killed from here on is made afresh by the next one.
    rmSync(layout.record, { force: true });
    steps.clearLog();

    const observed = startObserving(old?.written ?? []);
    const isConfigured = redo === 'nothing' || redo === 'build';
    const unconfigured = isConfigured ? undefined : await this.#configure(redo, observed);
    if (unconfigured) {
      this.#scanForWrites(observed.startedAt);
      // The objects are still good, but a half-finished configure step has left nothing else that is.
      if (kept)
        writeTreeRecord(layout.record, {
          ...kept,
          made: { ...kept.made, 'build.ninja': 'spoilt' },
        });
      return unconfigured;
    }

    const ninjaLog = `${layout.build}/.ninja_log`;
    const logBefore = stampOf(ninjaLog);
    const targets = kept && isConfigured ? kept.targets : ['all'];
    observed.ninjaStartedAt = Date.now();
    // With no change, Ninja runs only commands that it always runs, whose reads are known. Most
    // often there are none, so the tests are listed meanwhile.
    const [failed, unlisted] = await Promise.all(
      redo === 'nothing'
        ? [this.#build(targets, undefined), this.#list()]
        : [this.#build(targets, observed)],
    );
    if (kept && redo === 'nothing' && !failed && stampOf(ninjaLog) === logBefore)
      return this.#keep(kept, unlisted);
    // Ninja cannot be asked about build files that it has refused, or was killed while writing.
    const isRefused = /^ninja: error: (?:build\.ninja|loading|rebuilding)/m.test(
      failed?.output ?? '',
    );
    return isRefused || failed?.trouble ? failed : this.#complete(failed, targets, observed, kept);
  }

  #survey(): { old?: TreeRecord; redo: Redo } {
    const { layout, sources, identity } = this.parts;
    const stored = readTreeRecord(layout.record);
    const old = stored?.identity === identity ? stored : undefined;
    if (old) sources.learn([...old.inputs, ...old.configureInputs, ...old.outputs]);
    const scan = sources.scan();
    this.#sourceFolders = scan.folders;
    if (!old) return { redo: 'afresh' };
    const lastRunEndedAt = statOf(layout.log)?.mtimeMs ?? 0;
    return {
      old,
      redo: mostOf([redoForSources(old, scan, lastRunEndedAt), removeLeftovers(layout.build, old)]),
    };
  }

  async #configure(redo: Redo, observed: BuildObservations): Promise<FailedStep | undefined> {
    const { layout, driver, scripts, steps, root, warn } = this.parts;
    if (redo === 'reconfigure') keepOnlyObjects(layout.build);
    else {
      for (const folder of [layout.build, layout.toolsFolder]) removeTree(folder);
      mkdirSync(layout.toolsFolder);
      writeCompilerScripts(scripts);
      for (const [file, content] of Object.entries(driver.files)) writeFileSync(file, content);
    }
    const { failed, mayHaveRead } = await steps.run(
      'configuring',
      driver.configure,
      root,
      this.#sourceFolders,
    );
    observed.configureRead = mayHaveRead;
    if (redo === 'reconfigure') markAsNew(layout.build, observed.startedAt);
    for (const name of driver.unusedDefines(readText(layout.log)))
      warn(`the project has no use for --define ${name}. Check its spelling.`);
    return failed;
  }

  async #build(
    targets: string[],
    observed: BuildObservations | undefined,
  ): Promise<FailedStep | undefined> {
    const { layout, steps, ninja } = this.parts;
    const { failed, mayHaveRead } = await steps.run(
      'building',
      [...ninja, ...targets],
      layout.build,
      observed ? this.#sourceFolders : [],
    );
    observed?.buildRead.push(mayHaveRead);
    return failed;
  }

  /** After Ninja has worked: builds what else the tests need, lists them, and records the tree. */
  async #complete(
    failedBuild: FailedStep | undefined,
    targets: string[],
    observed: BuildObservations,
    kept: TreeRecord | undefined,
  ): Promise<FailedStep | undefined> {
    const { layout, sources, driver, steps, identity, ninja } = this.parts;
    const tool: NinjaTool = (words, onLine) =>
      steps.readLines([ninja[0] ?? '', '-t', ...words], layout.build, onLine);
    const known = await targetsOf(tool, layout.build);
    const needed = failedBuild ? [] : await driver.targetsOfTests(steps, known);
    const more = needed.filter((name) => !targets.includes(name));
    const failed = more.length > 0 ? await this.#build(more, observed) : failedBuild;
    const builtAt = Date.now();
    const [unlisted, graph] = await Promise.all([
      failed ? Promise.resolve(failed) : this.#list(),
      graphOf(tool, layout.tree, layout.build, known),
    ]);
    sources.learn([...graph.inputs, ...graph.configureInputs, ...graph.outputs]);
    const record = {
      identity,
      builtAt,
      isWhole: !failed,
      ...graph,
      ...recordSources(graph, this.#scanForWrites(observed.startedAt), observed, kept),
      made: stampsOfTree(layout.build),
      targets: [...targets, ...more],
      programNames: unique(known.filter(isProgram).map(({ file }) => path.basename(file))),
    };
    return this.#keep(record, unlisted);
  }

  #scanForWrites(since: number): SourceScan {
    const { sources } = this.parts;
    const scan = sources.scan();
    if ([...scan.files.values()].some((stats) => wasSavedSince(stats, since))) sources.writes++;
    return scan;
  }

  #keep(record: TreeRecord, failed: FailedStep | undefined): FailedStep | undefined {
    this.record = record;
    if (!failed?.trouble) writeTreeRecord(this.parts.layout.record, record);
    return failed;
  }

  async #list(): Promise<FailedStep | undefined> {
    const answer = await this.parts.driver.listTests(this.parts.steps);
    if (typeof answer !== 'string') return answer;
    this.listing = answer;
    return undefined;
  }
}
