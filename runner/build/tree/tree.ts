import { mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stampOf, wasSavedSince } from '../../host/cache/digest.ts';
import { readText, statOf } from '../../host/files/files.ts';
import { removeTree } from '../../host/process/workspace.ts';
import { unique } from '../../model/collections.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import { writeCompilerScripts, type CompilerScripts } from './compiler-scripts.ts';
import { failureOfStep } from './first-error.ts';
import { keepOnlyObjects, removeLeftovers, stampsOfTree } from './leftovers.ts';
import { graphOf, isProgram, targetsOf, type NinjaTool } from './ninja.ts';
import { mostOf, redoForSources, type Redo } from './redo.ts';
import type { ProjectSources, SourceScan } from './sources.ts';
import type { FailedStep, Steps } from './steps.ts';
import type { SystemDriver } from './system.ts';
import {
  readTreeRecord,
  stampSources,
  startOfNinja,
  writeTreeRecord,
  type BuildStart,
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
    const { layout, steps, ninja } = this.parts;
    const { old, redo, testOutputs } = this.#survey();
    // Without its record, a tree whose run is killed from here on is made afresh by the next one.
    rmSync(layout.record, { force: true });
    steps.clearLog();

    const configuredAt = Date.now();
    const unconfigured = await this.#configure(redo, old);
    if (unconfigured) {
      this.#scanForWrites(configuredAt);
      // The objects are still good, but a half-finished configure step has left nothing else that is.
      if (old && redo !== 'afresh')
        writeTreeRecord(layout.record, { ...old, made: { ...old.made, 'build.ninja': 'spoilt' } });
      return unconfigured;
    }

    const start = startOfNinja(configuredAt, old?.written ?? []);
    const ninjaLog = `${layout.build}/.ninja_log`;
    const logBefore = stampOf(ninjaLog);
    const targets = old && (redo === 'nothing' || redo === 'rerun') ? old.targets : ['all'];
    const failed = await steps.run('building', [...ninja, ...targets], layout.build);
    if (old && redo === 'nothing' && !failed && stampOf(ninjaLog) === logBefore)
      return this.#keep({ ...old, testOutputs }, await this.#list());
    // Ninja cannot be asked about build files that it has refused, or was killed while writing.
    const isRefused = /^ninja: error: (?:build\.ninja|loading|rebuilding)/m.test(
      failed?.output ?? '',
    );
    if (isRefused || failed?.trouble) return failed;
    const written = redo === 'afresh' ? [] : (old?.written ?? []);
    return this.#complete(failed, start, { targets, written, testOutputs });
  }

  #survey(): { old?: TreeRecord; redo: Redo; testOutputs: string[] } {
    const { layout, sources, identity } = this.parts;
    const old = readTreeRecord(layout.record);
    if (old?.identity !== identity) return { redo: 'afresh', testOutputs: [] };
    sources.learn(Object.keys(old.stamps));
    const { redo, testOutputs } = redoForSources(
      old,
      sources.scan(),
      statOf(layout.log)?.mtimeMs ?? 0,
    );
    return { old, redo: mostOf([redo, removeLeftovers(layout.build, old)]), testOutputs };
  }

  /** After Ninja has worked: builds what else the tests need, lists them, and records the tree. */
  async #complete(
    failedBuild: FailedStep | undefined,
    start: BuildStart,
    { targets, written, testOutputs }: Pick<TreeRecord, 'targets' | 'written' | 'testOutputs'>,
  ): Promise<FailedStep | undefined> {
    const { layout, sources, driver, steps, identity, ninja } = this.parts;
    const tool: NinjaTool = (words, onLine) =>
      steps.readLines([ninja[0] ?? '', '-t', ...words], layout.build, onLine);
    const known = await targetsOf(tool, layout.build);
    const needed = failedBuild ? [] : await driver.targetsOfTests(steps, known);
    const more = needed.filter((name) => !targets.includes(name));
    const failed =
      more.length > 0
        ? await steps.run('building', [...ninja, ...more], layout.build)
        : failedBuild;
    const builtAt = Date.now();
    const [unlisted, graph] = await Promise.all([
      failed ? Promise.resolve(failed) : this.#list(),
      graphOf(tool, layout.tree, layout.build, known),
    ]);
    sources.learn([...graph.inputs, ...graph.configureInputs, ...graph.outputs]);
    const record = {
      identity,
      builtAt,
      inputs: graph.inputs,
      configureInputs: graph.configureInputs,
      ...stampSources(graph, this.#scanForWrites(start.configuredAt), start, written),
      testOutputs,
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

  async #configure(redo: Redo, old: TreeRecord | undefined): Promise<FailedStep | undefined> {
    const { layout, driver, scripts, steps, root, warn } = this.parts;
    if (redo === 'nothing') return undefined;
    if (redo === 'rerun') {
      const command = driver.rerunCommand(old?.configureInputs ?? []);
      return command && steps.run('configuring', command, root);
    }
    if (redo === 'reconfigure') keepOnlyObjects(layout.build);
    if (redo === 'afresh') {
      for (const folder of [layout.build, layout.toolsFolder]) removeTree(folder);
      mkdirSync(layout.toolsFolder);
      writeCompilerScripts(scripts);
      for (const [file, content] of Object.entries(driver.files)) writeFileSync(file, content);
    }
    const failed = await steps.run('configuring', driver.configure, root);
    for (const name of driver.unusedDefines(readText(layout.log)))
      warn(`the project has no use for --define ${name}. Check its spelling.`);
    return failed;
  }

  async #list(): Promise<FailedStep | undefined> {
    const answer = await this.parts.driver.listTests(this.parts.steps);
    if (typeof answer !== 'string') return answer;
    this.listing = answer;
    return undefined;
  }
}
