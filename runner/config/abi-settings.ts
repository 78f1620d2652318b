import { UserError } from '../model/errors.ts';
import { openConfig } from './open-config.ts';
import type { Options } from './options.ts';
import { resolveSettings } from './resolve.ts';
import type { AbiSettings } from './settings.ts';
import { absoluteCommandOf, listOf } from './values.ts';

/**
 * Resolves the settings of `kit-rt abi`. The last compiler that is named becomes the peer, and the
 * one before it, or else the tuple's own, takes the place of `--cc`.
 */
export function resolveAbiSettings(options: Options): AbiSettings {
  const { cwd, root, config } = openConfig(options);
  const named = (source: Options, base: string): string[] =>
    [...listOf(source.cc), ...listOf(source.peerCc)].map((cc) => absoluteCommandOf(base, cc));
  const fromFlags = named(options, cwd);
  const compilers = fromFlags.length > 0 ? fromFlags : named(config, root);
  const peerCc = compilers.at(-1);
  if (peerCc === undefined || compilers.length > 2)
    throw new UserError(
      `abi crosses two compilers, and ${compilers.length || 'none'} are named. Name them as in "kit-rt abi --cc clang-19 --cc gcc".`,
    );
  const settingsOf = (first: string[], second: string): AbiSettings => ({
    ...resolveSettings({
      ...options,
      // A lone flag is crossed with the compilers that `test` would use.
      cc: first.length === 0 && fromFlags.length > 0 ? undefined : first,
      peerCc: second,
    }),
    // What the config says of the project's own tests has no bearing on generated code.
    sources: [],
    sanitizers: [],
    coverage: false,
    protocol: undefined,
    retries: 0,
    repeat: 1,
    peerCc: second,
  });
  const [cc] = compilers.slice(0, -1);
  if (cc === undefined) return settingsOf([], peerCc);
  return { ...settingsOf([cc], peerCc), swapped: settingsOf([peerCc], cc) };
}
