import { packagePath } from '../../host/package.ts';
import { UserError } from '../../model/errors.ts';
import { whyNoLibc } from '../../model/tuple.ts';
import { withEngine } from '../../run/engine.ts';
import {
  cmakeToolchainFile,
  environmentLines,
  mesonCrossFile,
} from '../../toolchain/cross/cross-files.ts';
import { crossToolsOf } from '../../toolchain/cross/cross-tools.ts';
import { packageFlagsOf } from '../../toolchain/packages/manifest.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { onlyTupleOf, settingsFrom } from '../settings-from-flags.ts';

const WRITERS = { cmake: cmakeToolchainFile, meson: mesonCrossFile, env: environmentLines };

export const toolchain = interruptible(
  async (hooks, flags: Flags & { format: keyof typeof WRITERS }) => {
    const settings = settingsFrom([], flags);
    const tuple = onlyTupleOf(settings);
    const noLibc = whyNoLibc(tuple);
    if (noLibc)
      throw new UserError(`${tuple.name} builds no projects: ${noLibc}. Choose another --tuple.`);
    if (tuple.board)
      throw new UserError(
        `${tuple.name} is a board, whose programs need kit-rt's runtime. Build the project with "kit-rt test --cmake".`,
      );
    const tools = await withEngine(settings, hooks, async ({ toolchains, toolRunner }) => {
      const choice = await toolchains.choose(tuple, settings.ccs[0], 'hosted', true);
      if ('unfit' in choice)
        throw new UserError(
          `${choice.unfit}.${choice.cause === 'variant' ? ' Choose another --cc.' : ''}`,
        );
      return crossToolsOf(toolRunner, choice.toolchain);
    });
    // The build runs this from its own folders, where neither `npx` nor the config would be found.
    const config = tuple.own && settings.configFile ? ['--config', settings.configFile] : [];
    const emulator = [
      process.execPath,
      packagePath('dist/bin/kit-rt.js'),
      'exec',
      ...config,
      '--tuple',
      tuple.name,
      ...packageFlagsOf(tuple.packages),
    ];
    process.stdout.write(WRITERS[flags.format](tools, { emulator }));
    return 0;
  },
);
