import { usesPlaceholder } from '../model/text/template.ts';
import type { Variant } from '../model/variant.ts';
import { checkUp, type Checkup, type Finding } from '../toolchain/checkup.ts';
import type { Engine } from './engine.ts';
import { probeHeaders } from './probe.ts';

/** Gives a variant's checkup. A compiler that the user chose must also take the runtime's headers. */
export async function checkUpWithHeaders(engine: Engine, variant: Variant): Promise<Checkup> {
  const checkup = await checkUp(engine.toolchains, engine.toolRunner, variant);
  const { tuple, cc } = variant;
  // The headers declare the bundled runtime, so they mean nothing to a tuple that replaces it.
  if (!(tuple.own || cc) || tuple.own?.runtime) return checkup;

  const withHeaders = async (finding: Finding): Promise<Finding> => {
    if (finding.mode !== 'freestanding' || finding.state !== 'ok') return finding;
    const choice = await engine.toolchains.choose(tuple, cc, finding.mode);
    const fault = 'unfit' in choice ? undefined : await probeHeaders(engine, choice.toolchain);
    if (!fault) return finding;
    const compile = tuple.own?.compile;
    if (compile && !usesPlaceholder(compile, 'include')) {
      const reason = 'but a case cannot include <kit/check.h>. Add -I{include} to "compile".';
      return { ...finding, reason };
    }
    const what = fault.stage === 'build' ? 'does not build' : 'does not pass';
    const reason = `a case that includes the headers in kit/ ${what}: ${fault.reason}\nThey need C11, with _Generic and <stddef.h>. Cases that include none still run.`;
    return { ...finding, state: 'fault', reason };
  };
  return { ...checkup, findings: await Promise.all(checkup.findings.map(withHeaders)) };
}
