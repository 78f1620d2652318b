import path from 'node:path';
import { listFolder } from '../../host/files/walk.ts';
import { groupBy, memo, type Group } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { canBeCase, isPeerFile, withoutExtension } from '../../model/text/language.ts';
import type { SourceContext } from '../context.ts';
import type { Selected } from '../rules/selected.ts';

/** Gives the reason to skip a test whose second compiler does not target the tuple. */
export async function whyPeerIsUnfit(
  { settings, builder }: SourceContext,
  { found, test, variant }: Selected,
): Promise<string | undefined> {
  const { peerCc } = test.sources;
  if (peerCc !== undefined) {
    const peer = await builder.peers.choose(peerCc, variant.tuple);
    return 'unfit' in peer ? peer.unfit : undefined;
  }
  // One compiler agrees with itself, so such a pair would pass and prove nothing.
  if (found.peerFile !== undefined)
    throw new UserError(
      `${path.relative(settings.cwd, found.peerFile)} is for a second compiler. Name one with --peer-cc. For the case to run without one too, give it the line "// kit: sources ${path.basename(found.peerFile)}".`,
    );
  return undefined;
}

/** A passing run must not be taken for proof that two compilers agree, if one of them never ran. */
export function warnOfIdlePeer({ settings, warn }: SourceContext, all: Selected[]): void {
  const { peerCc, peerCflags } = settings;
  if (peerCc === undefined && peerCflags !== undefined)
    warn('--peer-cflags has no effect, as there is no --peer-cc');
  if (peerCc !== undefined && all.every(({ test }) => test.sources.peerCc === undefined))
    warn(
      `--peer-cc ${path.basename(peerCc)} compiles nothing, as no selected test has a file named *.peer.c`,
    );
}

// A `NAME.peer.c` beside the case `NAME.c` is part of that case.

const stemOf = (file: string): string =>
  withoutExtension(isPeerFile(file) ? withoutExtension(file) : file);

/** Pairs up files by listing each folder once, so that the letter case of `.peer.c` does not matter. */
export class PeerFiles {
  readonly #folders = new Map<string, Map<string, Group<string>>>();

  peerOf(file: string): string | undefined {
    return isPeerFile(file) ? undefined : this.#namesakesOf(file).find(isPeerFile);
  }

  /** A peer file stands for its cases, so that a shell's `*.c` selects each pair once. */
  casesFor(file: string): string[] {
    const cases = isPeerFile(file) ? this.#namesakesOf(file).filter((one) => !isPeerFile(one)) : [];
    return cases.length > 0 ? cases : [file];
  }

  #namesakesOf(file: string): string[] {
    const folder = path.dirname(file);
    const byStem = memo(this.#folders, folder, () => {
      const names = listFolder(folder).flatMap((entry) => (entry.isDirectory() ? [] : entry.name));
      return groupBy(names.filter(canBeCase), stemOf);
    });
    return (byStem.get(stemOf(path.basename(file))) ?? []).map((name) => path.join(folder, name));
  }
}
