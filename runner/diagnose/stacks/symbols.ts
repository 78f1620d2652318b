import path from 'node:path';
import type { Workspace } from '../../host/process/workspace.ts';
import { groupBy } from '../../model/collections.ts';
import type { Frame } from '../../model/stack.ts';
import { hex } from '../../unwind/step.ts';
import type { RawFrame } from '../../unwind/walk.ts';
import { askSymbolizer, type SymbolizedAddresses } from './symbolizer.ts';

/** Expands a raw frame into the functions inlined there, innermost first, then the frame itself. */
export type FramesOf = (frame: RawFrame) => Frame[];

/**
 * Strips the suffix that an optimiser gives its copy of a function, such as `.constprop.0`, from a
 * plain or demangled name.
 */
export const stableName = (name: string): string =>
  name.replace(/( \(\.[\w.]+\)|( \[clone [\w.]+\])+|(?<=^\w+)\.[\w.]+)$/, '');

export const isMangled = (symbol: string): boolean => symbol.startsWith('_Z');

/**
 * Looks up the files, lines and inlined functions of the frames. If that fails, the frames get only
 * their names from the symbol table, and `whyNoDetail` gives the reason.
 */
export async function symbolize(
  workspace: Workspace,
  { program, root }: { program: string; root: string },
  frames: RawFrame[],
): Promise<{ framesOf: FramesOf; whyNoDetail: string | undefined }> {
  const fileOf = ({ library }: Pick<RawFrame, 'library'>): string => library?.file ?? program;
  const answers = new Map<string, SymbolizedAddresses>();
  let whyNoDetail: string | undefined;
  for (const [file, inFile] of groupBy(frames, fileOf)) {
    const answer = await askSymbolizer(
      workspace,
      file,
      inFile.flatMap(({ lookup }) => lookup ?? []),
    );
    if (typeof answer === 'string') whyNoDetail ??= answer;
    else answers.set(file, answer);
  }
  const framesOf: FramesOf = ({ pc, lookup, symbol, offset, library }) => {
    const bare = {
      function: symbol && stableName(symbol),
      offset,
      file: null,
      line: null,
      address: hex(pc),
      ...(library ? { library: library.name } : {}),
    };
    const places =
      lookup === undefined ? [] : (answers.get(fileOf({ library }))?.get(lookup) ?? []);
    if (places.length === 0) return [bare];
    // A stripped library's functions may still be known from a separate file of debug information.
    const { FunctionName: debugName, Line: debugLine, StartAddress } = places.at(-1)!;
    if (library && symbol === null && debugName && debugLine > 0 && StartAddress) {
      bare.function = stableName(debugName);
      bare.offset = Number(pc - library.bias - BigInt(StartAddress));
    }
    return places.map(({ FunctionName, FileName, Line }, index) => {
      const isInlined = index < places.length - 1;
      // The symbolizer picks any alias of a function, while the walker picks the public one. The
      // symbolizer's name is therefore used only for inlined functions and for demangling.
      const usesSymbolizerName = isInlined || (symbol !== null && isMangled(symbol));
      return {
        ...bare,
        ...(usesSymbolizerName && FunctionName ? { function: stableName(FunctionName) } : {}),
        // Without a line table, `FileName` is only a bare name from the symbol table, so omit it.
        ...(Line > 0 ? { file: relativeIfInside(FileName, root), line: Line } : {}),
        ...(isInlined ? { inlined: true } : {}),
      };
    });
  };
  return { framesOf, whyNoDetail };
}

function relativeIfInside(file: string, root: string): string {
  const normal = path.normalize(file);
  return normal.startsWith(path.join(root, '/')) ? path.relative(root, normal) : normal;
}
