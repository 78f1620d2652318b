import path from 'node:path';
import type { Toolchain } from '../toolchain/toolchain.ts';
import { firstLine, type ToolRunner } from '../toolchain/tool-runner.ts';
import { findEmulator } from '../execute/find-executor.ts';
import { commandFromRoot } from '../host/files/paths.ts';
import { which } from '../host/process/which.ts';
import type { VariantInfo } from '../model/report.ts';
import type { Engine } from '../run/engine.ts';
import type { Variant } from './variants.ts';

/** A variant as reports describe it, with the versions of the tools that its cases use. */
export async function variantInfoOf(
  { toolRunner, settings, warn }: Engine,
  variant: Variant,
  toolchains: Toolchain[],
): Promise<VariantInfo> {
  const { tuple, name, opt, cc, ccLabel, cpu } = variant;
  const used: Record<string, string | undefined> = {};
  for (const { mode, compiler, linker } of toolchains) {
    used['compiler'] ??= tuple.own?.compile?.[0] ?? compiler?.path;
    used[mode === 'hosted' ? 'hostedLinker' : 'linker'] ??=
      tuple.own?.link[mode]?.[0] ?? linker?.path;
    used['emulator'] ??= findEmulator(tuple)?.command[0];
  }
  const versions = Object.entries(used).flatMap(([role, tool]) =>
    tool === undefined
      ? []
      : [versionOf(toolRunner, tool).then((version) => [role, version] as const)],
  );
  const versionsByRole = Object.fromEntries(await Promise.all(versions));
  const earlier = settings.earlierSuites?.find(
    (one) => one.tuple === tuple.name && one.variant === name,
  );
  const [was, is] = [earlier?.tools['compiler'], versionsByRole['compiler']];
  if (was && is && !was.includes(is))
    warn(`${tuple.name} ${name} failed with ${was}, and is now built with ${is}`);
  return {
    tuple: tuple.name,
    variant: name,
    opt,
    cc: ccLabel,
    cpu,
    flags: [
      ...(cc === undefined ? [] : ['--cc', commandFromRoot(settings.root, cc)]),
      ...settings.flagsFromRoot,
    ],
    traits: tuple.traits,
    tools: versionsByRole,
  };
}

export const versionOf = async (toolRunner: ToolRunner, tool: string): Promise<string> =>
  firstLine(await toolRunner.versionOf(which(tool) ?? tool)) || path.basename(tool);
