import { unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import type { Sanitizer } from '../model/sanitizer.ts';
import { hasMusl, packagedQemuOf } from '../model/tuple.ts';
import { findExecutor } from '../platforms/choose.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import { qemuVersionOf } from '../toolchain/versions.ts';
import type { SourceContext } from './context.ts';

async function whyNoAddressSanitizer(
  { toolRunner }: SourceContext,
  { tuple }: Toolchain,
): Promise<string | undefined> {
  if (hasMusl(tuple) && tuple.packages) return 'Debian builds its runtime only for glibc';
  // An older qemu keeps a record of every page of shadow memory, and would fill the host's memory.
  const least = tuple.addressSanitizer?.leastQemu;
  if (least === undefined || !findExecutor(tuple)) return undefined;
  const version = await qemuVersionOf(toolRunner, tuple);
  if (version ? version.major >= least : packagedQemuOf(tuple) === undefined) return undefined;
  return `a qemu before ${least} runs out of memory when the sanitizer maps its shadow. Put a newer one on the PATH`;
}

/** Throws unless each sanitizer of the run catches a planted fault with each of the toolchains. */
export async function requireSanitizers(
  context: SourceContext,
  toolchains: Toolchain[],
): Promise<void> {
  async function refusalOf(sanitizer: Sanitizer, toolchain: Toolchain): Promise<string[]> {
    const reason =
      (sanitizer === 'address' && (await whyNoAddressSanitizer(context, toolchain))) ||
      (await context.probeSanitizer(sanitizer, toolchain));
    const { name } = toolchain.tuple;
    return reason ? [`--sanitize ${sanitizer} does not work on ${name}: ${reason}.`] : [];
  }
  const refusals = await Promise.all(
    context.settings.sanitizers.flatMap((sanitizer) =>
      unique(toolchains).map((toolchain) => refusalOf(sanitizer, toolchain)),
    ),
  );
  const lines = unique(refusals.flat());
  if (lines.length === 0) return;
  throw new UserError(`${lines.join('\n')}\nChoose another --tuple or --cc, or drop --sanitize.`);
}
