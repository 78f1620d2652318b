import path from 'node:path';
import type { Workspace } from '../../host/process/workspace.ts';
import type { Frame } from '../../model/stack.ts';
import { hex } from '../unwind/step.ts';
import type { RawFrame } from '../unwind/walk.ts';
import { askSymbolizer } from './symbolizer.ts';

/** The functions inlined at a frame, innermost first, then the frame itself. */
export type FramesOf = (frame: RawFrame) => Frame[];

/** Without what optimizers add to the names of their copies, demangled or not. */
export const stableName = (name: string): string =>
  name.replace(/( \(\.[\w.]+\)|( \[clone [\w.]+\])+|(?<=^\w+)\.[\w.]+)$/, '');

export const isMangled = (symbol: string): boolean => symbol.startsWith('_Z');

/** `lack` says why the frames have nothing but the symbol table's names, if so. */
export async function symbolize(
  workspace: Workspace,
  { program, root }: { program: string; root: string },
  frames: RawFrame[],
): Promise<{ framesOf: FramesOf; lack: string | undefined }> {
  const answer = await askSymbolizer(
    workspace,
    program,
    frames.flatMap(({ lookup }) => lookup ?? []),
  );
  const framesOf: FramesOf = ({ pc, lookup, symbol, offset }) => {
    const bare = {
      function: symbol && stableName(symbol),
      offset,
      file: null,
      line: null,
      address: hex(pc),
    };
    const places =
      typeof answer === 'string' || lookup === undefined ? [] : (answer.get(lookup) ?? []);
    if (places.length === 0) return [bare];
    return places.map(({ FunctionName, FileName, Line }, index) => {
      const isInlined = index < places.length - 1;
      // Of a function's aliases the symbolizer picks any, and the walker the public one.
      const isBetter = isInlined || (symbol !== null && isMangled(symbol));
      return {
        ...bare,
        ...(isBetter && FunctionName ? { function: stableName(FunctionName) } : {}),
        // With no line table, the file is a bare name from the symbol table.
        ...(Line > 0 ? { file: relativeIfInside(FileName, root), line: Line } : {}),
        ...(isInlined ? { inlined: true } : {}),
      };
    });
  };
  return { framesOf, lack: typeof answer === 'string' ? answer : undefined };
}

function relativeIfInside(file: string, root: string): string {
  const normal = path.normalize(file);
  return normal.startsWith(path.join(root, '/')) ? path.relative(root, normal) : normal;
}
