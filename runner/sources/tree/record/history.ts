// Joins the steps of a pass to those that were kept from earlier ones, and checks that the two fit.
import { isFile } from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import { memo, unique } from '../../../model/collections.ts';
import { contentHash, currentState, pathOfInput, type Input } from './inputs.ts';
import { changedInputs, dependenciesOf, pathsInTree, whyStale, type TreePlace } from './stale.ts';
import type { BuildHistory, Footprint, Footprints } from './tree-record.ts';

export interface PassSteps {
  /** This is undefined if the tree was not configured in this pass. */
  configure: Footprint | undefined;
  ran: Footprint[];
  /** The earlier commands whose outputs were left in place, and those whose outputs were removed. */
  kept: Footprint[];
  undone: Footprint[];
}

export interface JoinedSteps extends Footprints {
  /** A step that was kept has turned out to be stale, so the tree needs another pass. */
  needsPass: boolean;
  /** Only a fresh tree can tell whether the build works. */
  isUnsure: boolean;
}

const RESTLESS = 'it makes something else each time';

export function joinSteps(
  place: TreePlace,
  earlier: BuildHistory,
  { configure, ran, kept, undone }: PassSteps,
): JoinedSteps {
  const changed = changedInputs(place, earlier);
  const ranById = new Map(ran.map((step) => [step.id, step]));
  const recompiled = new Set(ran.flatMap(({ object }) => object ?? []));
  const hasRun = ({ id, object = '' }: Footprint): boolean =>
    ranById.has(id) || recompiled.has(object);
  const idle = kept.filter((step) => !hasRun(step));
  const doubts = new Map<Footprint, string>();
  for (const step of configure ? idle : [earlier.configure, ...idle]) {
    const reason = whyStale(step, changed);
    if (reason) doubts.set(step, reason);
  }

  const wasMade = new Set(kept.flatMap(({ made }) => made));
  let isUnsure = false;
  const wasKept = new Set(kept);
  for (const before of [...kept, ...undone]) {
    const step = ranById.get(before.id);
    if (!step) continue;
    // In a fresh tree, a file that the step uses for the first time may not have been made yet.
    const known = new Set(before.inputs.map(pathOfInput));
    isUnsure ||= step.inputs
      .map(pathOfInput)
      .some(
        (file) =>
          wasMade.has(file) && !known.has(file) && isInside(place.build, file) && isFile(file),
      );
    // A step that stops early, or finds its work done, uses less than it does in a fresh tree.
    const ranOnOwnOutput = wasKept.has(before) && !step.object;
    if (ranOnOwnOutput || step.whyStale) step.inputs = unique([...step.inputs, ...before.inputs]);
    if (ranOnOwnOutput) step.made = unique([...step.made, ...before.made]);
    const madeOther = ranOnOwnOutput && before.made.some((file) => changed.has(`content ${file}`));
    if (madeOther) doubts.set(step, RESTLESS);
    if (madeOther || before.isRestless)
      Object.assign(step, { isRestless: true, whyStale: RESTLESS });
  }

  const marked = (step: Footprint): Footprint => ({
    ...step,
    whyStale: doubts.get(step) ?? step.whyStale,
  });
  const waiting = undone
    .filter((step) => !hasRun(step))
    .map((step) => ({ ...step, whyStale: 'it has yet to run' }));
  return {
    configure: configure ?? marked(earlier.configure),
    commands: [...idle.map(marked), ...ran.map(marked), ...waiting],
    needsPass: doubts.size > 0,
    isUnsure,
  };
}

/** Takes the state of all that the steps depend on, and of all else in the tree. */
export function takeStates(
  place: TreePlace,
  { configure, commands }: Footprints,
  earlier: BuildHistory | undefined,
): BuildHistory {
  const steps = [configure, ...commands];
  const made = new Set([...pathsInTree(place), ...steps.flatMap((step) => step.made)]);
  const states = new Map<Input, string>();
  const take = (input: Input): string =>
    memo(states, input, () => currentState(input, place.isIgnored));
  for (const step of steps) dependenciesOf(step).forEach(take);
  const hashes: BuildHistory['hashes'] = {};
  for (const file of made) {
    const input: Input = `content ${file}`;
    const isSame = take(input) === earlier?.states.get(input);
    hashes[file] = (isSame ? earlier?.hashes[file] : undefined) ?? contentHash(file);
  }
  return { configure, commands, states, hashes };
}
