import type { Settings } from '../model/settings.ts';
import { variantsOf } from '../plan/variants.ts';
import { withEngine, type EngineOptions } from '../run/engine.ts';
import { checkUp, type Checkup } from '../toolchain/checkup.ts';

/** Checks each selected tuple with each selected compiler, for `doctor` and `tuples`. */
export function checkUpAll(settings: Settings, options: EngineOptions): Promise<Checkup[]> {
  const variants = variantsOf({ ...settings, opts: ['0'], cpus: [] });
  return withEngine(settings, options, ({ toolchains, toolRunner }) =>
    Promise.all(variants.map((variant) => checkUp(toolchains, toolRunner, variant))),
  );
}
