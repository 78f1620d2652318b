import type { Settings } from '../config/settings.ts';
import type { Variant } from '../model/variant.ts';
import { withEngine, type EngineOptions } from '../run/engine.ts';
import { checkUpWithHeaders } from '../run/header-checkup.ts';
import { variantsOf } from '../sources/rules/variants.ts';
import { packagesLackedBy, type Checkup } from '../toolchain/checkup.ts';
import type { MissingPackage } from '../toolchain/install/needs.ts';

const variantsToCheck = (settings: Settings): Variant[] =>
  variantsOf({ ...settings, opts: ['0'], cpus: [] });

/** Checks each selected tuple with each selected compiler, for `doctor` and `tuples`. */
export function checkUpAll(settings: Settings, options: EngineOptions): Promise<Checkup[]> {
  const variants = variantsToCheck(settings);
  return withEngine(settings, options, (engine) =>
    Promise.all(variants.map((variant) => checkUpWithHeaders(engine, variant))),
  );
}

/** Lists the packages that the selected tuples lack, for `setup` and the npm scripts. */
export function packagesToInstall(
  settings: Settings,
  options: EngineOptions,
): Promise<MissingPackage[]> {
  return withEngine(settings, options, async ({ toolchains, toolRunner }) => {
    const lists = variantsToCheck(settings).map((one) =>
      packagesLackedBy(toolchains, toolRunner, one),
    );
    return (await Promise.all(lists)).flat();
  });
}
