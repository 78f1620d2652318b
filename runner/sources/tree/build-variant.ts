import { isDeepStrictEqual } from 'node:util';
import { requireCoverage } from '../../build/coverage-flags.ts';
import { succeeded } from '../../host/process/child.ts';
import { UserError } from '../../model/errors.ts';
import type { Variant } from '../../model/variant.ts';
import { requireExecutor } from '../../platforms/choose.ts';
import type { Executor } from '../../platforms/executor.ts';
import { guestRulesOf } from '../../platforms/traced/guests.ts';
import type { Unfit } from '../../toolchain/chooser.ts';
import { crossToolsOf, type CrossTools } from '../../toolchain/cross/cross-tools.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';
import { toolVersionsOf } from '../../toolchain/versions.ts';
import type { SourceContext } from '../context.ts';
import { requireCpu } from '../cpus.ts';
import { requireSanitizers } from '../sanitizers.ts';
import type { TreeOpener } from './open-tree.ts';
import type { BuildTree } from './tree.ts';
import type { VariantTurn } from './turns/variant-turn.ts';

export interface BuiltVariant {
  toolchain: Toolchain;
  tree: BuildTree;
  /** The executor that runs one of the tree's programs. */
  base: Executor;
}

/**
 * Chooses a toolchain and brings the variant's tree up to date. A build that succeeds proves its
 * toolchain, so the usual probe is needed only if the likeliest one fails.
 */
export async function buildVariant(
  context: SourceContext,
  opener: TreeOpener,
  variant: Variant,
  turn: VariantTurn,
): Promise<BuiltVariant | Unfit> {
  const { toolchains, toolRunner } = context;
  const { tuple, cc, cpu } = variant;
  const { sanitizers, coverage } = context.settings;

  async function buildWith(toolchain: Toolchain, tools: CrossTools): Promise<BuiltVariant> {
    if (coverage) requireCoverage(toolchain);
    await requireSanitizers(context, [toolchain]);
    const base = requireExecutor(tuple, { libraryRoot: tools.libraryRoot, sanitizers });
    await requireCpu(toolRunner, tuple, cpu);
    const tree = await opener.open(variant, turn, toolchain, tools, (folder) =>
      guestRulesOf(tuple, base, [folder], cpu),
    );
    // Configuring keeps only one core busy, so this is the time to ask for what the report needs.
    await allToTheEnd([tree.update(), toolVersionsOf(toolRunner, [toolchain])]);
    return { toolchain, tree, base };
  }

  async function buildWithLikeliest(): Promise<(BuiltVariant & { isProved: boolean }) | undefined> {
    const likely = await toolchains.likelyToolchain(tuple, 'hosted', true);
    const tools = likely && (await crossToolsOf(toolRunner, likely));
    if (!likely || !tools?.selfTest) return undefined;
    const [built, works] = await allToTheEnd([
      buildWith(likely, tools),
      emulatorWorks(context, tools, tools.selfTest),
    ]);
    return { ...built, isProved: works && !built.tree.failure };
  }

  const mayGuess = cc === undefined && !tuple.own && !tuple.packages && sanitizers.length === 0;
  const first = mayGuess ? await buildWithLikeliest() : undefined;
  if (first?.isProved) return first;
  const choice = await toolchains.choose(tuple, cc, 'hosted', true);
  if ('unfit' in choice) return choice;
  const { toolchain, fault } = choice;
  // A test that is expected to fail would pass under an emulator that runs nothing.
  if (fault)
    throw new UserError(
      `${tuple.name} cannot run a program: ${fault.reason}. "kit-rt doctor --tuple ${tuple.name}" tries it again.`,
    );
  if (first && isDeepStrictEqual(toolchain, first.toolchain)) return first;
  return buildWith(toolchain, await crossToolsOf(toolRunner, toolchain));
}

function emulatorWorks(
  { toolRunner }: SourceContext,
  { tuple, libraryRoot }: CrossTools,
  { program, prints }: NonNullable<CrossTools['selfTest']>,
): Promise<boolean> {
  const command = [...requireExecutor(tuple, { libraryRoot }).emulator, program];
  return toolRunner.cache.remember(['runs', command], async () => {
    const finished = await toolRunner.run(command);
    const value = succeeded(finished) && finished.stdout.text().includes(prints);
    return { value, watched: value ? [command[0] ?? '', program] : null };
  });
}

/** Like `Promise.all`, but a failure waits for the others, so that no step outlasts its turn. */
async function allToTheEnd<A, B>(both: [Promise<A>, Promise<B>]): Promise<[A, B]> {
  await Promise.allSettled(both);
  return Promise.all(both);
}
