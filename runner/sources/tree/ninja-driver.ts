import { stampOf } from '../../host/cache/digest.ts';
import type { FileUses } from '../../host/process/file-uses.ts';
import type { PackageNeed } from '../../toolchain/install/offer.ts';
import type { NinjaTarget } from './ninja.ts';
import { Passes } from './passes.ts';
import type { FailedStep, Steps } from './steps.ts';
import { PKG_CONFIG, requireBuildTool, type SystemContext, type SystemDriver } from './system.ts';

export interface Configured {
  failed: FailedStep | undefined;
  uses: FileUses[];
  warnings: string[];
}

/** The part of a driver that differs between the build systems that write files for Ninja. */
export interface NinjaGenerator extends Pick<
  SystemDriver,
  'files' | 'env' | 'listTests' | 'notFound'
> {
  configureCommand: string[];
  configure(steps: Steps): Promise<Configured>;
  /** Of the targets that `all` has left out, gives those that the tests need. */
  targetsOfTests(steps: Steps, targets: NinjaTarget[]): Promise<string[]>;
  /** Gives, as `NAME=VALUE`, the settings that might turn the project's tests on. */
  likelyTestOptions(): string[];
}

export const toolsWithNinja = (generator: string): PackageNeed[] => [
  { what: generator, choices: [generator] },
  { what: 'ninja', choices: ['ninja-build'] },
  PKG_CONFIG,
];

export function ninjaDriver(
  { project, build }: SystemContext,
  generator: NinjaGenerator,
): SystemDriver {
  const ninja = requireBuildTool('ninja', project);
  const { configureCommand } = generator;
  return {
    ...generator,
    identity: [configureCommand, stampOf(ninja)],
    commands: (record) => [
      configureCommand,
      [ninja, `-j${project.buildJobs}`, '-C', build, ...(record?.targets ?? [])],
    ],
    settle: (parts, place) => new Passes({ ...parts, generator, ninja }, place).settle(),
    likelyTestFlags: () => generator.likelyTestOptions().map((option) => ['--define', option]),
  };
}
