// On a board, a project's programs are compiled and linked as cases are, with kit-rt's runtime.
import path from 'node:path';
import { linkFlags } from '../../build/compiler-flags.ts';
import { projectCoverageFlags } from '../../build/coverage-flags.ts';
import { withSanitizers } from '../../build/sanitizer-flags.ts';
import { readBytes } from '../../host/files/files.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';
import type { SourceContext } from '../context.ts';
import type { UserFlags } from './tools/compiler-scripts.ts';
import type { ExtendedFlags } from './tools/project-object.ts';

/** Adds to the user's flags all that the board needs. Gives undefined for any other tuple. */
export async function boardBuildOf(
  { builder, settings: { sanitizers, coverage } }: SourceContext,
  toolchain: Toolchain,
  { opt, cflags, ldflags }: UserFlags,
  folder: string,
): Promise<ExtendedFlags | undefined> {
  const { parts, compiler, linker } = toolchain;
  if (!parts) return undefined;
  const request = { toolchain, opt, files: [], cflags, ldflags, sanitizers, hasCoverage: coverage };
  const built = await builder.runtimeObjectsFor(request);
  const objects = Object.fromEntries(
    built.map((file) => [`${folder}/${path.basename(file)}`, readBytes(file)]),
  );
  const own = [...(compiler?.family === 'clang' ? parts.clangFlags : []), ...parts.compileFlags];
  return {
    objects,
    flags: {
      opt,
      cflags: [
        ...own,
        ...(coverage ? projectCoverageFlags(toolchain.tuple) : []),
        ...withSanitizers(cflags, sanitizers, compiler),
      ],
      ldflags: [
        ...parts.files,
        ...Object.keys(objects).flatMap((file) => ['-Xlinker', file]),
        // The scripts add a tuple's own link flags themselves.
        ...linkFlags(
          {
            ...request,
            toolchain: { ...toolchain, tuple: { ...toolchain.tuple, own: undefined } },
          },
          linker,
        ),
      ],
    },
  };
}
