// Builds a project in a copy of its sources. A Makefile may leave out any input, so the build is kept
// only as a whole: if anything has changed, it starts again from a clean copy.
import { copyFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { cacheKeyOf, digestOf } from '../../../host/cache/digest.ts';
import { statOf } from '../../../host/files/files.ts';
import type { ChildOptions } from '../../../host/process/child.ts';
import type { FileUses } from '../../../host/process/file-uses.ts';
import { removeTree } from '../../../host/process/workspace.ts';
import { unique } from '../../../model/collections.ts';
import { writeTools, type TreeParts } from '../parts.ts';
import { isCompiledFile } from '../record/creations.ts';
import { takeStates } from '../record/history.ts';
import type { Input } from '../record/inputs.ts';
import { changedInputs, pathsInTree, removeLeftovers, type TreePlace } from '../record/stale.ts';
import { readTreeRecord, writeTreeRecord, type TreeRecord } from '../record/tree-record.ts';
import type { FailedStep, Steps } from '../steps.ts';
import type { SettledTree } from '../system.ts';
import { copyOriginals } from './copy-files.ts';
import { copyIn, type Originals } from './originals.ts';
import { joinStageUses, NOTHING_USED, Stage, stageUsesOf, type StageUses } from './stage.ts';

/** Runs a command into the log, and notes which files it uses. */
export type RunStep = (
  doing: string,
  command: string[],
  cwd: string,
  more?: ChildOptions,
) => Promise<FailedStep | undefined>;

export type RecipePart = (run: RunStep, steps: Steps) => Promise<FailedStep | undefined>;

/** How a build system makes a tree from a fresh copy of the sources. */
export interface CopyRecipe {
  /** Is done once for all variants. `identity` is what it depends on, beside the files that it uses. */
  prepare?: { identity: unknown[]; run: RecipePart };
  configure?: RecipePart;
  /** Builds, and writes down the tests. */
  build: RecipePart;
}

interface StagesDone {
  uses: StageUses;
  failed?: FailedStep;
}

/** For each run's originals, the preparing that one of its variants has begun. */
const preparations = new WeakMap<Originals, Promise<StagesDone>>();

export class CopiedBuild {
  readonly #parts: TreeParts;
  readonly #place: TreePlace;
  readonly #originals: Originals;
  readonly #recipe: CopyRecipe;

  constructor(parts: TreeParts, place: TreePlace, originals: Originals, recipe: CopyRecipe) {
    this.#parts = parts;
    this.#place = place;
    this.#originals = originals;
    this.#recipe = recipe;
  }

  async settle(): Promise<SettledTree> {
    const { layout, steps, turn } = this.#parts;
    const stamps = Array.from(this.#originals.files, ([name, { stamp }]) => [name, stamp]);
    const identity = digestOf(this.#parts.identity, stamps);
    const stored = readTreeRecord(layout.record);
    if (stored?.identity === identity && !stored.configure.whyStale) {
      removeLeftovers(this.#place, stored);
      if (changedInputs(this.#place, stored).size === 0)
        return { record: stored, failed: undefined };
    }
    turn.throwIfDropped();
    // Without its record, a tree whose run is killed from here on is made afresh by the next one.
    rmSync(layout.record, { force: true });
    steps.clearLog();
    writeTools(this.#parts);
    const configured = await this.#configure();
    const { uses, failed } = configured.failed
      ? configured
      : await this.#perform(this.#recipe.build, configured.uses);
    if (!this.#recipe.configure) copyFileSync(layout.log, layout.configureLog);
    const record = this.#recordOf(identity, {
      ...uses,
      whyStale: failed ? 'it failed' : uses.whyStale,
    });
    writeTreeRecord(layout.record, record);
    return { record, failed: failed && this.#withOriginalPaths(failed) };
  }

  async #configure(): Promise<StagesDone> {
    const { layout, identity } = this.#parts;
    const { configure } = this.#recipe;
    if (!configure) return this.#prepare();
    const stage = this.#stageIn(`${layout.tree}/configured`, [
      identity,
      this.#recipe.prepare?.identity,
    ]);
    const kept = await stage.restore();
    if (kept) return { uses: kept };
    const prepared = await this.#prepare();
    const configured = prepared.failed ? prepared : await this.#perform(configure, prepared.uses);
    copyFileSync(layout.log, layout.configureLog);
    if (!configured.failed && this.#originals.keepsStages) await stage.keep(configured.uses);
    return configured;
  }

  /** The first variant to come here prepares in its own tree, and the others copy that. */
  async #prepare(): Promise<StagesDone> {
    const [originals, { prepare }] = [this.#originals, this.#recipe];
    if (!prepare) return this.#copy();
    const stage = this.#stageIn(`${await originals.takeSharedFolder()}/prepared`, prepare.identity);
    const prepareHere = async (): Promise<StagesDone> => {
      const kept = await stage.restore();
      if (kept) return { uses: kept };
      const prepared = await this.#perform(prepare.run, (await this.#copy()).uses);
      if (!prepared.failed) await stage.keep(prepared.uses);
      return prepared;
    };
    for (let other; (other = preparations.get(originals));) {
      // If that variant is dropped, another has to do the work.
      const prepared = await other.catch(() => undefined);
      if (prepared?.failed)
        this.#parts.steps.note(`# For all variants:\n${prepared.failed.output}`);
      if (prepared?.failed || (prepared && (await stage.restore({ isOfThisRun: true }))))
        return prepared;
      if (preparations.get(originals) === other) preparations.delete(originals);
    }
    const own = prepareHere();
    preparations.set(originals, own);
    return own;
  }

  async #copy(): Promise<StagesDone> {
    removeTree(this.#place.build);
    await copyOriginals(this.#originals, copyIn(this.#place.build), () => true);
    return { uses: NOTHING_USED };
  }

  /** A step may list a folder, so a stage holds only while the sources have the same names. */
  #stageIn(folder: string, identity: unknown[]): Stage {
    const [place, originals, { workspace }] = [this.#place, this.#originals, this.#parts];
    const names = Array.from(originals.files, ([name, { stats }]) => [name, stats.mode]);
    return new Stage(folder, cacheKeyOf(identity, originals.top, names), {
      place,
      originals,
      workspace,
    });
  }

  async #perform(part: RecipePart, earlier: StageUses): Promise<StagesDone> {
    const { steps } = this.#parts;
    const [logs, startedAt]: [FileUses[], number] = [[], Date.now()];
    const failed = await part(async (...step) => {
      const ran = await steps.run(...step);
      logs.push(ran.uses);
      return ran.failed;
    }, steps);
    return {
      failed,
      uses: joinStageUses(earlier, stageUsesOf(logs, startedAt, this.#place, this.#originals)),
    };
  }

  #recordOf(identity: string, { inputs, made, read, whyStale }: StageUses): TreeRecord {
    const inTree = pathsInTree(this.#place);
    const originals = read.map((name): Input => `content ${this.#originals.top}/${name}`);
    const configure = {
      id: '',
      inputs: [...inputs, ...originals],
      made: [...made, ...inTree],
      whyStale,
    };
    const programs = inTree.filter(
      (file) => (statOf(file)?.mode ?? 0) & 0o100 && !/\.so\b/.test(file) && isCompiledFile(file),
    );
    return {
      ...takeStates(this.#place, { configure, commands: [] }, undefined),
      identity,
      targets: [],
      programNames: unique(programs.map((file) => path.basename(file))),
      hostPrograms: [],
      warnings: [],
      waitsForTurn: false,
    };
  }

  #withOriginalPaths(failed: FailedStep): FailedStep {
    const mend = (text: string): string =>
      text.replaceAll(copyIn(this.#place.build), () => this.#originals.top);
    return { ...failed, output: mend(failed.output), folder: failed.folder && mend(failed.folder) };
  }
}
