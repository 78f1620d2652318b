import type { Settings } from '../config/settings.ts';
import { usesPlaceholder } from '../model/text/template.ts';
import type { Variant } from '../model/variant.ts';
import { withEngine, type Engine, type EngineOptions } from '../run/engine.ts';
import { probeHeaders } from '../run/probe.ts';
import { variantsOf } from '../sources/rules/variants.ts';
import { checkUp, packagesLackedBy, type Checkup, type ModeCheck } from '../toolchain/checkup.ts';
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

/** Gives a variant's checkup. A compiler that the user chose must also take the runtime's headers. */
async function checkUpWithHeaders(engine: Engine, variant: Variant): Promise<Checkup> {
  const checkup = await checkUp(engine.toolchains, engine.toolRunner, variant);
  const { tuple, cc } = variant;
  // The headers declare the bundled runtime, so they mean nothing to a tuple that replaces it.
  if (!(tuple.own || cc) || tuple.own?.runtime) return checkup;

  const withHeaders = async (check: ModeCheck): Promise<ModeCheck> => {
    if (check.mode !== 'freestanding' || check.state !== 'ok') return check;
    const choice = await engine.toolchains.choose(tuple, cc, check.mode);
    const fault = 'unfit' in choice ? undefined : await probeHeaders(engine, choice.toolchain);
    if (!fault) return check;
    const compile = tuple.own?.compile;
    if (compile && !usesPlaceholder(compile, 'include')) {
      const reason = 'but a case cannot include <kit/check.h>. Add -I{include} to "compile".';
      return { ...check, reason };
    }
    const what = fault.stage === 'build' ? 'does not build' : 'does not pass';
    const reason = `a case that includes the headers in kit/ ${what}: ${fault.reason}\nThey need C11, with _Generic and <stddef.h>. Cases that include none still run.`;
    return { ...check, state: 'fault', reason };
  };
  return { ...checkup, checks: await Promise.all(checkup.checks.map(withHeaders)) };
}
