import { missingPackagesOf, type MissingPackage } from './install/needs.ts';
import { Cancelled, messageOf } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';
import type { Mode, Tuple } from '../model/tuple.ts';
import { withEngine, type EngineOptions } from '../run/engine.ts';
import { variantInfoOf } from '../plan/variant-info.ts';
import { ToolchainChooser } from './chooser.ts';
import { variantsOf } from '../plan/variants.ts';

export interface Finding {
  mode: Mode;
  /** `unable`: the tuple cannot do this anywhere, which is no fault of this machine. */
  state: 'ok' | 'fault' | 'unable';
  /** Why not, with the fix. */
  reason?: string;
  tools?: Record<string, string>;
}

export interface Checkup {
  tuple: Tuple;
  cc: string | undefined;
  findings: Finding[];
  lacks: MissingPackage[];
}

/** Builds and runs a probe for each tuple and compiler, freestanding and hosted. */
export function checkUp(settings: Settings, surroundings: EngineOptions): Promise<Checkup[]> {
  return withEngine(settings, surroundings, (engine) => {
    const toolchains = new ToolchainChooser(engine);
    const variants = variantsOf({ ...settings, opts: ['0'], cpus: [] });
    return Promise.all(
      variants.map(async (variant) => {
        const { tuple, cc } = variant;
        const examine = async (mode: Mode): Promise<Finding> => {
          if (mode === 'hosted' && !tuple.traits.includes('libc')) {
            return { mode, state: 'unable', reason: tuple.lacks['libc'] };
          }
          try {
            const choice = await toolchains.choose(tuple, cc, mode);
            if ('unfit' in choice) return { mode, state: 'unable', reason: choice.unfit };
            const { tools } = await variantInfoOf(engine, variant, [choice.toolchain]);
            if (!choice.fault) return { mode, state: 'ok', tools };
            const fix = `Check ${tuple.emulator[0] ?? 'the compiler'}, or install it again.`;
            return {
              mode,
              state: 'fault',
              tools,
              reason: `the probe built, but did not pass: ${choice.fault.reason}. ${fix}`,
            };
          } catch (error) {
            if (error instanceof Cancelled) throw error;
            return { mode, state: 'fault', reason: messageOf(error) };
          }
        };
        const findings = await Promise.all([examine('freestanding'), examine('hosted')]);
        return { tuple, cc: variant.ccLabel, findings, lacks: missingPackagesOf(tuple) };
      }),
    );
  });
}
