import { Cancelled, messageOf } from '../model/errors.ts';
import type { Mode, Tuple } from '../model/tuple.ts';
import type { Variant } from '../model/variant.ts';
import type { ToolchainChooser } from './chooser.ts';
import { missingPackagesOf, type MissingPackage } from './install/needs.ts';
import type { ToolRunner } from './tool-runner.ts';
import { toolVersionsOf } from './versions.ts';

/** Whether a tuple and compiler work in one mode. */
export interface Finding {
  mode: Mode;
  /**
   * `fault` is a problem with this machine. `unable` means that the tuple or compiler cannot do
   * this on any machine.
   */
  state: 'ok' | 'fault' | 'unable';
  /** Why the state is not `ok`, with the fix if there is one. */
  reason?: string;
  tools?: Record<string, string>;
}

export interface Checkup {
  tuple: Tuple;
  cc: string | undefined;
  findings: Finding[];
  missingPackages: MissingPackage[];
}

/** Says whether a variant's tuple and compiler work on this machine, freestanding and hosted. */
export async function checkUp(
  toolchains: ToolchainChooser,
  toolRunner: ToolRunner,
  { tuple, cc, ccLabel }: Variant,
): Promise<Checkup> {
  const examine = async (mode: Mode): Promise<Finding> => {
    if (mode === 'hosted' && !tuple.traits.includes('libc')) {
      return { mode, state: 'unable', reason: tuple.lacks['libc'] };
    }
    try {
      const choice = await toolchains.choose(tuple, cc, mode);
      if ('unfit' in choice) return { mode, state: 'unable', reason: choice.unfit };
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
  const findings = await Promise.all([examine('freestanding'), examine('hosted')]);
  return { tuple, cc: ccLabel, findings, missingPackages: missingPackagesOf(tuple) };
}
