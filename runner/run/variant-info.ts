import { relativeCommandOf } from '../host/files/paths.ts';
import { inheritedValues } from '../host/inherited.ts';
import { unique } from '../model/collections.ts';
import type { VariantInfo } from '../model/report.ts';
import type { Variant } from '../model/variant.ts';
import type { SourceContext } from '../sources/context.ts';
import { packagesIn } from '../model/tuple.ts';
import { fetchedVersionsOf } from '../toolchain/packages/manifest.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import { toolVersionsOf } from '../toolchain/versions.ts';

/** Describes a variant for reports, with the versions of the tools that its cases use. */
export async function variantInfoOf(
  { toolRunner, settings, warn }: SourceContext,
  variant: Variant,
  toolchains: Toolchain[],
  peerCc?: string,
): Promise<VariantInfo> {
  const { tuple, name, opt, cc, ccLabel, cpu } = variant;
  const versionsByRole = await toolVersionsOf(toolRunner, toolchains, peerCc);
  const earlier = settings.earlierSuites?.find(
    (one) => one.tuple === tuple.name && one.variant === name,
  );
  const [was, is] = [earlier?.tools['compiler'], versionsByRole['compiler']];
  if (was && is && !was.includes(is))
    warn(`${tuple.name} ${name} failed with ${was}, and is now built with ${is}`);
  const flags = [
    ...(cc === undefined ? [] : ['--cc', relativeCommandOf(settings.root, cc)]),
    ...settings.flagsFromRoot,
  ];
  const variables = unique(flags.flatMap((flag) => inheritedValues().namesIn(flag)));
  return {
    tuple: tuple.name,
    variant: name,
    opt,
    cc: ccLabel,
    cpu,
    flags: flags.map((flag) => inheritedValues().text(flag)),
    flagVariables: variables.length > 0 ? variables : undefined,
    traits: tuple.traits,
    tools: versionsByRole,
    packages: toolchains.some(({ mode }) => packagesIn(tuple, mode))
      ? fetchedVersionsOf(tuple)
      : undefined,
  };
}
