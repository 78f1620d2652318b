import { copyFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { wasSavedSince } from '../../host/cache/digest.ts';
import { isFolder, statOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { removeTree } from '../../host/process/workspace.ts';
import { unique } from '../../model/collections.ts';
import {
  forgetOtherHeaders,
  hasNoWork,
  isLinkedForHost,
  isObject,
  isProgram,
  listTargets,
  type NinjaTarget,
} from './ninja.ts';
import { FootprintReader, type Pass } from './record/footprints.ts';
import { joinSteps, takeStates } from './record/history.ts';
import { carryObjects } from './record/kept-objects.ts';
import {
  changedInputs,
  pathsInTree,
  removeLeftovers,
  removeMade,
  staleSteps,
  type TreePlace,
} from './record/stale.ts';
import {
  readTreeRecord,
  writeTreeRecord,
  type Footprint,
  type TreeRecord,
} from './record/tree-record.ts';
import type { FailedStep } from './steps.ts';
import type { NinjaGenerator } from './ninja-driver.ts';
import { writeTools, type TreeParts } from './parts.ts';
import type { SettledTree } from './system.ts';

interface NinjaParts extends TreeParts {
  generator: NinjaGenerator;
  ninja: string;
}

interface PassResult extends SettledTree {
  /** The tree may still differ from a fresh one. */
  needsPass?: boolean;
}

/** What a pass starts from, once the stale steps are undone. */
interface Start {
  kept: Footprint[];
  undone: Footprint[];
  warnings: string[];
  /** Ninja's targets, if it has been asked for them. */
  known?: NinjaTarget[];
  /** No step is stale, and Ninja has nothing to run. */
  isUpToDate?: boolean;
}

/** After this many passes over a kept tree that do not settle it, it is made afresh. */
const MOST_PASSES = 2;

/** Builds a tree, pass after pass, until it is what a fresh build would give. */
export class Passes {
  readonly #parts: NinjaParts;
  readonly #place: TreePlace;
  #stored: TreeRecord | undefined;
  /** A step has begun that the stored record knows nothing of. */
  #hasBegunStep = false;

  constructor(parts: NinjaParts, place: TreePlace) {
    this.#parts = parts;
    this.#place = place;
  }

  async settle(): Promise<PassResult> {
    const { record } = this.#parts.layout;
    const stored = (this.#stored = readTreeRecord(record));
    // Without its record, a tree whose run is killed from here on is made afresh by the next one.
    if (stored) renameSync(record, `${record}.old`);
    try {
      const settled = await this.#passUntilSettled();
      if (settled.record && settled.record === stored) renameSync(`${record}.old`, record);
      else if (settled.record) writeTreeRecord(record, settled.record);
      return settled;
    } catch (error) {
      if (stored && !this.#hasBegunStep) renameSync(`${record}.old`, record);
      throw error;
    } finally {
      rmSync(`${record}.old`, { force: true });
    }
  }

  async #passUntilSettled(): Promise<PassResult> {
    const { steps, identity } = this.#parts;
    let earlier = this.#stored?.identity === identity ? this.#stored : undefined;
    steps.clearLog();
    if (earlier) {
      const { configure, commands, hashes } = earlier;
      const made = new Set([configure, ...commands].flatMap((step) => step.made));
      removeLeftovers(this.#place, earlier);
      await this.#setAside((file, state) => !made.has(file) || (hashes[file] ?? state) !== state);
    }
    for (let count = 1; ; count++) {
      const { record, failed, needsPass } = await this.#pass(earlier);
      earlier = count < MOST_PASSES ? record : undefined;
      if (!needsPass) return { record, failed };
    }
  }

  /** Undoes the stale steps, builds, and records what each step did. */
  async #pass(earlier: TreeRecord | undefined): Promise<PassResult> {
    const { layout, steps, ninja, identity, turn } = this.#parts;
    const place = this.#place;
    const pass: Pass = {
      startedAt: Date.now(),
      configureUses: [],
      configured: [],
      buildUses: [],
      objects: new Set(),
    };
    const start =
      (earlier && (await this.#undoStale(earlier))) ?? (await this.#configure(earlier, pass));
    if ('failed' in start) return start;
    if (start.isUpToDate) return { record: earlier, failed: undefined };
    const { kept, undone, warnings } = start;
    const isConfigured = pass.configureUses.length > 0;

    const targets = earlier && !isConfigured ? [...earlier.targets] : ['all'];
    let failed = await this.#build(targets, pass);
    // Ninja cannot be asked about build files that it has refused, or was killed while writing.
    const isRefused = /^ninja: error: (?:build\.ninja|loading|rebuilding)/m;
    if (failed && (failed.trouble || isRefused.test(failed.output)))
      return { record: undefined, failed };
    const hasRun = pass.buildUses.some(({ tasks }) => tasks.some(({ command }) => command));
    if (!isConfigured && !hasRun && undone.length === 0) return { record: earlier, failed };

    const known = start.known ?? (await listTargets(steps, ninja, layout.build));
    // Another tree may have left a program among the sources, so it is not enough that one is there.
    const isBuilt = ({ file }: NinjaTarget): boolean => {
      const stats = statOf(file);
      const wasBuiltEarlier = !isConfigured && earlier?.hashes[file] !== undefined;
      const isOwn = isInside(layout.build, file) || wasBuiltEarlier;
      return isOwn ? stats !== undefined : wasSavedSince(stats, pass.startedAt);
    };
    const more = (
      failed ? [] : await this.#targetsOfTests(known.filter((one) => !isBuilt(one)))
    ).filter((name) => !targets.includes(name));
    if (more.length > 0) failed = await this.#build(more, pass);
    if (failed?.trouble) return { record: undefined, failed };

    pass.objects = new Set(known.filter(isObject).map(({ file }) => file));
    const reader = new FootprintReader(place, pass, earlier);
    const ran = reader.commands();
    const configure = isConfigured ? reader.configure() : undefined;
    const { needsPass, isUnsure, ...footprints } = earlier
      ? joinSteps(place, earlier, { configure, ran, kept, undone })
      : { configure: configure as Footprint, commands: ran, needsPass: false, isUnsure: false };
    // Ninja passes over a stale command whose output is a file of the user's, as that is not removed.
    const ids = new Set(ran.map(({ id }) => id));
    if (isUnsure || (!failed && undone.some(({ id }) => !ids.has(id))))
      return { record: undefined, failed, needsPass: true };
    const record = {
      ...takeStates(place, footprints, earlier),
      identity,
      targets: [...targets, ...more],
      programNames: unique(known.filter(isProgram).map(({ file }) => path.basename(file))),
      hostPrograms: known.filter(isLinkedForHost).map(({ file }) => file),
      warnings,
      waitsForTurn: turn.hasClashed || (earlier?.waitsForTurn ?? false),
    };
    return { record, failed, needsPass };
  }

  /** Returns undefined if the tree must be configured again. */
  async #undoStale(earlier: TreeRecord): Promise<Start | undefined> {
    const { configure, commands, warnings, targets } = earlier;
    const { steps, ninja } = this.#parts;
    // A dry run needs no log of its files, which makes it far quicker. It goes on during the check.
    const asking = hasNoWork(steps, [ninja, ...targets], this.#place.build);
    const changed = changedInputs(this.#place, earlier);
    const stale = staleSteps(this.#place, [configure, ...commands], changed);
    const isUpToDate = (await asking) && stale.size === 0;
    const reason = stale.get(configure);
    if (reason) steps.note(`# Configuring again, as ${reason}`);
    if (reason || !isFolder(this.#place.build)) return undefined;
    removeMade(this.#place, stale.keys());
    const made = new Set([...stale.keys()].flatMap((step) => step.made));
    await this.#setAside((file) => made.has(file));
    return {
      kept: commands.filter((step) => !stale.has(step)),
      undone: [...stale.keys()],
      isUpToDate,
      warnings,
    };
  }

  async #configure(earlier: TreeRecord | undefined, pass: Pass): Promise<Start | PassResult> {
    const { layout, generator, steps, ninja } = this.#parts;
    const { build, oldBuild } = layout;
    this.#beginStep();
    await this.#setAside(() => true);
    removeTree(oldBuild);
    if (isFolder(build)) renameSync(build, oldBuild);
    if (!earlier) writeTools(this.#parts);
    const { failed, uses, warnings } = await generator.configure(steps);
    copyFileSync(layout.log, layout.configureLog);
    pass.configureUses = uses;
    pass.configured = pathsInTree(this.#place);
    const known = failed ? undefined : await listTargets(steps, ninja, build);
    const isWanted = known && new Set(known.map(({ file }) => file));
    const compiles = (earlier?.commands ?? []).filter(
      ({ object }) => object && (isWanted?.has(object) ?? true),
    );
    if (earlier) carryObjects(compiles, earlier, layout);
    removeTree(oldBuild);
    if (failed) {
      const configure = { id: '', inputs: [], made: [], whyStale: 'it failed the last time' };
      return { record: earlier && { ...earlier, configure, commands: compiles, warnings }, failed };
    }
    const stale = staleSteps(
      this.#place,
      compiles,
      earlier ? changedInputs(this.#place, earlier) : new Set(),
    );
    removeMade(this.#place, stale.keys());
    const kept = compiles.filter((step) => !stale.has(step));
    if (earlier)
      await forgetOtherHeaders(
        steps,
        ninja,
        build,
        kept.flatMap(({ object }) => object ?? []),
      );
    return { kept, undone: [], warnings, known };
  }

  async #build(targets: string[], pass: Pass): Promise<FailedStep | undefined> {
    const { layout, steps, ninja, buildJobs, turn } = this.#parts;
    this.#beginStep();
    const command = [ninja, `-j${buildJobs}`, ...targets];
    const { failed, uses } = await steps.run('building', command, layout.build, turn.rations);
    pass.buildUses.push(uses);
    return failed;
  }

  /** To list its tests a project may write in the tree, which must not count as part of the build. */
  async #targetsOfTests(known: NinjaTarget[]): Promise<string[]> {
    const before = new Set(pathsInTree(this.#place));
    const targets = await this.#parts.generator.targetsOfTests(this.#parts.steps, known);
    for (const file of pathsInTree(this.#place)) if (!before.has(file)) removeTree(file);
    return targets;
  }

  #beginStep(): void {
    const { turn } = this.#parts;
    if (this.#stored?.waitsForTurn) turn.requireTurn();
    turn.throwIfDropped();
    this.#hasBegunStep = true;
  }

  async #setAside(isPicked: (file: string, state: string) => boolean): Promise<void> {
    this.#parts.turn.throwIfDropped();
    if (await this.#parts.built.setAside(isPicked)) this.#parts.sources.writes++;
  }
}
