import { UserError, withErrorPrefix } from '../model/errors.ts';
import { parseCount } from '../model/text/units.ts';
import { openProject } from './open-config.ts';
import type { AbiOptions } from './options.ts';
import { resolveSettings } from './resolve.ts';
import type { AbiSettings } from './settings.ts';
import { absoluteCommandOf, listOf } from './values.ts';

const DEFAULT_COUNT = 500;
const MOST_SIGNATURES = 1_000_000;

/**
 * Resolves the settings of `kit-rt abi`. The last compiler that is named becomes the peer, and the
 * one before it, or else the tuple's own, takes the place of `--cc`.
 */
export async function resolveAbiSettings(options: AbiOptions): Promise<AbiSettings> {
  const { cwd, root, config, shownName } = await openProject(options);
  const named = (source: AbiOptions, base: string): string[] =>
    [...listOf(source.cc), ...listOf(source.peerCc)].map((cc) => absoluteCommandOf(base, cc));
  const fromFlags = named(options, cwd);
  const compilers = fromFlags.length > 0 ? fromFlags : named(config, root);
  const peerCc = compilers.at(-1);
  if (peerCc === undefined || compilers.length > 2)
    throw new UserError(
      `abi crosses two compilers, and ${compilers.length || 'none'} are named. Name them as in "kit-rt abi --cc clang-19 --cc gcc".`,
    );
  const place = options.count === undefined ? `${shownName}: "count"` : '--count';
  const count = withErrorPrefix(place, () =>
    parseCount(String(options.count ?? config.count ?? DEFAULT_COUNT), 1, MOST_SIGNATURES),
  );
  const seed = String(options.seed ?? config.seed ?? 1);
  const settingsOf = async (first: string[], second: string): Promise<AbiSettings> => ({
    ...(await resolveSettings({
      ...options,
      // A lone flag is crossed with the compilers that `test` would use.
      cc: first.length === 0 && fromFlags.length > 0 ? undefined : first,
      peerCc: second,
    })),
    // What the config says of the project's own tests has no bearing on generated code.
    project: undefined,
    sources: [],
    sanitizers: [],
    protocol: undefined,
    retries: 0,
    repeat: 1,
    peerCc: second,
    count,
    seed,
  });
  const [cc] = compilers.slice(0, -1);
  if (cc === undefined) return settingsOf([], peerCc);
  return { ...(await settingsOf([cc], peerCc)), swapped: await settingsOf([peerCc], cc) };
}
