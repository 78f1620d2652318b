// Ninja goes by modification times and by what the build files declare, so a kept tree can differ
// from a fresh one. This file finds the steps that no longer hold, and takes out what they made.
import path from 'node:path';
import { listTree } from '../../../host/cache/tree-folder.ts';
import { linkStatOf } from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import { removeTree } from '../../../host/process/workspace.ts';
import { memo } from '../../../model/collections.ts';
import {
  ABSENT,
  contentHash,
  currentState,
  pathOfInput,
  type Input,
  type IsIgnored,
} from './inputs.ts';
import type { BuildHistory, Footprint } from './tree-record.ts';

export interface TreePlace {
  /** The folder that the project is built in. */
  build: string;
  isIgnored: IsIgnored;
  isAmongSources: (file: string) => boolean;
  /** Whether a variant has created the file among the sources. */
  isCreation: (file: string) => boolean;
}

/** The paths of everything in the tree that a build can have as an input. */
export const pathsInTree = ({ build, isIgnored }: TreePlace): string[] =>
  Array.from(listTree(build).keys(), (name) => `${build}/${name}`).filter(
    (file) => !isIgnored(file),
  );

/** Removes what came into the tree after the build. A test's old output could make a broken test pass. */
export function removeLeftovers(place: TreePlace, { states }: BuildHistory): void {
  for (const file of pathsInTree(place))
    if ((states.get(`content ${file}`) ?? ABSENT) === ABSENT) removeTree(file);
}

export function changedInputs(place: TreePlace, { states, hashes }: BuildHistory): Set<Input> {
  const changed = new Set<Input>();
  for (const [input, state] of states) {
    if (currentState(input, place.isIgnored) === state) continue;
    const file = pathOfInput(input);
    const hash = input.startsWith('content') ? hashes[file] : undefined;
    if (hash === undefined || hash !== contentHash(file)) changed.add(input);
  }
  return changed;
}

/** All that a step depends on. What it made counts too, since that may have been changed or removed. */
export const dependenciesOf = ({ inputs, made }: Footprint): Input[] => [
  ...inputs,
  ...made.map((file): Input => `content ${file}`),
];

export function whyStale(step: Footprint, changed: Set<Input>): string | undefined {
  const input = changed.size > 0 ? dependenciesOf(step).find((one) => changed.has(one)) : undefined;
  return step.whyStale ?? (input && `${pathOfInput(input)} has changed`);
}

/**
 * Returns the stale steps with the reason for each. A step is also stale if it depends on what a
 * stale step made, as that is about to be removed.
 */
export function staleSteps(
  { build, isCreation }: TreePlace,
  steps: Footprint[],
  changed: Set<Input>,
): Map<Footprint, string> {
  const stale = new Map<Footprint, string>();
  for (const step of steps) {
    const adopted = step.sought?.find((file) => !isCreation(file) && linkStatOf(file));
    const reason = adopted ? `${adopted} has changed` : whyStale(step, changed);
    if (reason) stale.set(step, reason);
  }
  if (stale.size === 0) return stale;

  // Removing a folder removes all that is in it, so each path also stands under its folders.
  const dependents = new Map<string, Set<Footprint>>();
  const listers = new Map<string, Set<Footprint>>();
  for (const step of steps) {
    for (const input of dependenciesOf(step)) {
      const file = pathOfInput(input);
      if (!isInside(build, file)) continue;
      if (input.startsWith('names')) memo(listers, file, () => new Set()).add(step);
      for (let place = file; place !== build; place = path.dirname(place))
        memo(dependents, place, () => new Set()).add(step);
    }
  }
  for (const [{ made }, reason] of stale) {
    for (const file of made) {
      for (const other of [dependents.get(file), listers.get(path.dirname(file))])
        for (const step of other ?? []) if (!stale.has(step)) stale.set(step, reason);
    }
  }
  return stale;
}

/** Ninja runs a command again when its output is missing. Files outside the tree are the user's. */
export function removeMade({ build }: TreePlace, steps: Iterable<Footprint>): void {
  for (const { made } of steps)
    for (const file of made) if (file !== build && isInside(build, file)) removeTree(file);
}
