import { Cancelled, messageOf } from '../model/errors.ts';
import { packagesIn, type Mode, type Tuple } from '../model/tuple.ts';
import type { Variant } from '../model/variant.ts';
import type { ToolchainChooser } from './chooser.ts';
import { missingPackagesOf, type MissingPackage } from './install/needs.ts';
import { awaitsPackages } from './packages/manifest.ts';
import type { ToolRunner } from './tool-runner.ts';
import type { Compiler } from './toolchain.ts';
import { toolVersionsOf } from './versions.ts';

/** Whether a tuple and compiler work in one mode. */
export interface ModeCheck {
  mode: Mode;
  /**
   * `fault` is a problem with this machine. `unable` means that cases of this mode are skipped:
   * the tuple or compiler cannot do it, or the tuple's optional C library is not installed.
   */
  state: 'ok' | 'fault' | 'unable';
  /** Why the state is not `ok`, with the fix if there is one. */
  reason?: string;
  tools?: Record<string, string>;
}

export interface Checkup {
  tuple: Tuple;
  cc: string | undefined;
  checks: ModeCheck[];
  missingPackages: MissingPackage[];
}

/** Says whether a variant's tuple and compiler work on this machine, freestanding and hosted. */
export async function checkUp(
  toolchains: ToolchainChooser,
  toolRunner: ToolRunner,
  { tuple, cc, ccLabel }: Variant,
): Promise<Checkup> {
  const compilers: Compiler[] = [];
  const examine = async (mode: Mode): Promise<ModeCheck> => {
    if (mode === 'hosted' && !tuple.traits.includes('libc')) {
      return { mode, state: 'unable', reason: tuple.lacks['libc'] };
    }
    try {
      const choice = await toolchains.choose(tuple, cc, mode);
      if ('unfit' in choice) return { mode, state: 'unable', reason: choice.unfit };
      if (choice.toolchain.compiler) compilers.push(choice.toolchain.compiler);
      const tools = await toolVersionsOf(toolRunner, [choice.toolchain]);
      if (!choice.fault) return { mode, state: 'ok', tools };
      const fix = `Check ${tuple.emulator[0] ?? 'the compiler'}, or install it again.`;
      const reason = `the probe built, but did not pass: ${choice.fault.reason}. ${fix}`;
      return { mode, state: 'fault', tools, reason };
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      return { mode, state: 'fault', reason: messageOf(error) };
    }
  };
  const checks = await Promise.all([examine('freestanding'), examine('hosted')]);
  const modesIn = (wanted: ModeCheck['state']): Mode[] =>
    checks.filter(({ state }) => state === wanted).map(({ mode }) => mode);
  // No tool is to blame while the tuple's packages have yet to be fetched.
  const faulty = modesIn('fault').filter(
    (mode) => !packagesIn(tuple, mode) || !awaitsPackages(tuple),
  );
  const probes = { passed: modesIn('ok'), faulty, compilers };
  const missingPackages = await missingPackagesOf(toolRunner, tuple, probes);
  return { tuple, cc: ccLabel, checks, missingPackages };
}

/**
 * Gives the `missingPackages` of a checkup. The probes are slow, so they are left out when every
 * package that a failed probe could ask for is installed.
 */
export async function packagesLackedBy(
  toolchains: ToolchainChooser,
  toolRunner: ToolRunner,
  variant: Variant,
): Promise<MissingPackage[]> {
  const compiler = await toolchains
    .likelyCompiler(variant.tuple, variant.cc)
    .catch(() => undefined);
  const atWorst = await missingPackagesOf(toolRunner, variant.tuple, {
    passed: [],
    faulty: ['freestanding', 'hosted'],
    compilers: compiler ? [compiler] : [],
  });
  if (atWorst.length === 0) return [];
  return (await checkUp(toolchains, toolRunner, variant)).missingPackages;
}
