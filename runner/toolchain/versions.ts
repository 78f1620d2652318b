import path from 'node:path';
import { which } from '../host/process/which.ts';
import type { Tuple } from '../model/tuple.ts';
import { findExecutor } from '../platforms/choose.ts';
import { namedCompiler } from './candidates.ts';
import { firstLine, type ToolRunner } from './tool-runner.ts';
import type { Toolchain } from './toolchain.ts';

/** The version line of each tool that these toolchains of one tuple use, by the tool's role. */
export async function toolVersionsOf(
  toolRunner: ToolRunner,
  toolchains: Toolchain[],
  peerCc?: string,
): Promise<Record<string, string>> {
  const used: Record<string, string | undefined> = {};
  for (const { tuple, mode, compiler, linker } of toolchains) {
    used['compiler'] ??= tuple.own?.compile?.[0] ?? compiler?.path;
    used[mode === 'hosted' ? 'hostedLinker' : 'linker'] ??=
      tuple.own?.link[mode]?.[0] ?? linker?.path;
    used['peerCompiler'] ??= peerCc && namedCompiler(peerCc, tuple);
    used['emulator'] ??= findExecutor(tuple)?.emulator[0];
  }
  const versionLineOf = async (tool: string): Promise<string> =>
    firstLine(await toolRunner.versionOf(which(tool) ?? tool)) || path.basename(tool);
  const versions = Object.entries(used).flatMap(([role, tool]) =>
    tool === undefined ? [] : [versionLineOf(tool).then((line) => [role, line] as const)],
  );
  return Object.fromEntries(await Promise.all(versions));
}

export interface QemuVersion {
  major: number;
  minor: number;
}

/** Gives undefined if the tuple's emulator is missing, or does not say that it is qemu-user. */
export async function qemuVersionOf(
  toolRunner: ToolRunner,
  tuple: Tuple,
): Promise<QemuVersion | undefined> {
  const [emulator] = findExecutor(tuple)?.emulator ?? [];
  const said = emulator === undefined ? '' : await toolRunner.versionOf(emulator);
  const match = /^qemu-\S+ version (\d+)\.(\d+)/.exec(said);
  return match ? { major: Number(match[1]), minor: Number(match[2]) } : undefined;
}
