import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stampOf, wasSavedSince } from '../../host/cache/digest.ts';
import { removeTree } from '../../host/process/workspace.ts';
import { unique } from '../../model/collections.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import { writeCompilerScripts, type CompilerScripts } from './compiler-scripts.ts';
import { failureOfStep } from './first-error.ts';
import { graphOf, isProgram, targetsOf, type NinjaTool } from './ninja.ts';
import type { ProjectSources } from './sources.ts';
import type { FailedStep, Steps } from './steps.ts';
import type { SystemDriver } from './system.ts';
import {
  keepOnlyObjects,
  mostOf,
  readTreeRecord,
  redoForSources,
  removeLeftovers,
  stampSources,
  stampsOfTree,
  startOfNinja,
  writeTreeRecord,
  type Redo,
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

  async #update(): Promise<FailedStep | undefined> {
    const { layout, sources, steps, identity, ninja } = this.parts;
    const stored = readTreeRecord(layout.record);
    const old = stored?.identity === identity ? stored : undefined;
    sources.learn(Object.keys(old?.stamps ?? {}));
    const redo = old
      ? mostOf([redoForSources(old, sources.scan()), removeLeftovers(layout.build, old)])
      : 'afresh';
    // Without its record, a tree whose run is killed from here on is made afresh by the next one.
    rmSync(layout.record, { force: true });
    steps.clearLog();

    const configuredAt = Date.now();
    const unconfigured = await this.#configure(redo);
    if (unconfigured) {
      sources.writes++;
      // The objects are still good, but a half-finished configure step has left nothing else that is.
      if (old && redo !== 'afresh')
        writeTreeRecord(layout.record, { ...old, made: { ...old.made, 'build.ninja': 'spoilt' } });
      return unconfigured;
    }

    const start = startOfNinja(configuredAt, old?.written ?? []);
    const ninjaLog = `${layout.build}/.ninja_log`;
    const logBefore = stampOf(ninjaLog);
    const kept = redo === 'nothing' || redo === 'rerun' ? old : undefined;
    let targets = kept?.targets ?? ['all'];
    let failed = await steps.run('building', [...ninja, ...targets], layout.build);
    if (kept && redo === 'nothing' && !failed && stampOf(ninjaLog) === logBefore) {
      failed = await this.#list();
      return this.#keep(kept, failed);
    }

    const tool: NinjaTool = (words, onLine) =>
      steps.readLines([ninja[0] ?? '', '-t', ...words], layout.build, onLine);
    // Ninja cannot be asked about build files that it has refused, or was killed while writing.
    if (
      failed &&
      (failed.trouble || /^ninja: error: (?:build\.ninja|loading|rebuilding)/m.test(failed.output))
    )
      return failed;
    const known = await targetsOf(tool, layout.build);
    const more = failed
      ? []
      : (await this.parts.driver.targetsOfTests(steps, known)).filter(
          (name) => !targets.includes(name),
        );
    targets = [...targets, ...more];
    if (more.length > 0) failed = await steps.run('building', [...ninja, ...more], layout.build);
    const builtAt = Date.now();
    failed ??= await this.#list();

    const graph = await graphOf(tool, layout.tree, layout.build, known);
    sources.learn([...graph.inputs, ...graph.configureInputs, ...graph.outputs]);
    const scan = sources.scan();
    if ([...scan.files.values()].some((stats) => wasSavedSince(stats, configuredAt)))
      sources.writes++;
    const record = {
      identity,
      builtAt,
      inputs: graph.inputs,
      configureInputs: graph.configureInputs,
      ...stampSources(graph, scan, start, redo === 'afresh' ? [] : (old?.written ?? [])),
      made: stampsOfTree(layout.build),
      targets,
      programNames: unique(known.filter(isProgram).map(({ file }) => path.basename(file))),
    };
    return this.#keep(record, failed);
  }

  #keep(record: TreeRecord, failed: FailedStep | undefined): FailedStep | undefined {
    this.record = record;
    if (!failed?.trouble) writeTreeRecord(this.parts.layout.record, record);
    return failed;
  }

  async #configure(redo: Redo): Promise<FailedStep | undefined> {
    const { layout, driver, scripts, steps, root } = this.parts;
    if (redo === 'nothing') return undefined;
    if (redo === 'reconfigure') keepOnlyObjects(layout.build);
    if (redo === 'afresh') {
      for (const folder of [layout.build, layout.toolsFolder]) removeTree(folder);
      mkdirSync(layout.toolsFolder);
      writeCompilerScripts(scripts);
      for (const [file, content] of Object.entries(driver.files)) writeFileSync(file, content);
    }
    return steps.run('configuring', redo === 'rerun' ? driver.rerun : driver.configure, root);
  }

  async #list(): Promise<FailedStep | undefined> {
    const answer = await this.parts.driver.listTests(this.parts.steps);
    if (typeof answer !== 'string') return answer;
    this.listing = answer;
    return undefined;
  }
}
