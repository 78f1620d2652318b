// Compiles a program's `*.peer.c` files with the compiler of `--peer-cc`.
import path from 'node:path';
import { UserError } from '../../model/errors.ts';
import { isPeerFile } from '../../model/text/language.ts';
import type { Peer } from '../../toolchain/peer.ts';
import { INCLUDE_FOLDER, pathForTools } from '../compiler-flags.ts';
import { headerQueriesOf, unitsOf } from '../driver/driver-method.ts';
import type { Unit } from '../driver/objects.ts';
import type { BuildContext, BuildRequest, HeaderQuery } from '../method.ts';
import { withSanitizers } from '../sanitizer-flags.ts';

export interface PeerPart extends Pick<Peer, 'libraries'> {
  /** The peer's files, as they appear on its command line. */
  sources: string[];
  /** A clang or GCC has a unit for each of them. */
  units: Unit[];
  headerQueries: HeaderQuery[];
  /** Any other compiler gets only the options that POSIX gives `c99`. */
  plainCommand: (source: string, output: string) => string[];
}

/** Gives undefined if the request has no second compiler. */
export async function peerPartOf(
  context: BuildContext,
  request: BuildRequest,
): Promise<PeerPart | undefined> {
  const { peerCc, toolchain, opt, peerCflags = [], sanitizers = [] } = request;
  if (peerCc === undefined) return undefined;
  const peer = await context.peers.choose(peerCc, toolchain.tuple);
  if ('unfit' in peer) throw new UserError(`${peer.unfit}. Choose another --peer-cc or --tuple.`);
  const { compiler, libraries } = peer;
  if (!compiler && sanitizers.length > 0)
    throw new UserError(
      `--sanitize cannot check what ${path.basename(peer.path)} compiles, as it is not a clang or GCC. Drop --sanitize or --peer-cc.`,
    );
  const files = request.files.filter(isPeerFile);
  const own = {
    ...request,
    files,
    cflags: withSanitizers(peerCflags, sanitizers, compiler),
    // The first compiler links, and its choice of linker may be an option that the peer refuses.
    toolchain: { ...toolchain, compiler, linker: undefined },
  };
  const units = compiler ? await unitsOf(context, own, compiler) : [];
  const flags = [`-O${opt}`, ...peerCflags, `-I${INCLUDE_FOLDER}`];
  return {
    sources: files.map((file) => pathForTools(file, context.toolRunner.root)),
    units,
    libraries,
    headerQueries: compiler ? headerQueriesOf(context, own, compiler, units) : [],
    plainCommand: (source, output) => [peer.path, ...flags, '-c', source, '-o', output],
  };
}
