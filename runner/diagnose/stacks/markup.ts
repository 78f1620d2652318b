import { Executable } from '../../binary/executable.ts';
import { readBytes } from '../../host/files/files.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { askSymbolizer } from './symbolizer.ts';
import { isMangled, stableName } from './symbols.ts';

const MARKUP = /\{\{kit:(ra|pc):(0x[0-9a-fA-F]{1,16})\}\}/g;
const UNKNOWN = '??';

/**
 * Replaces each `{{kit:ra:ADDRESS}}` or `{{kit:pc:ADDRESS}}` in a case's output with the name of
 * the function at that address. Inlined functions are ignored, so that the names do not depend on
 * debug information.
 */
export async function nameAddresses(
  workspace: Workspace,
  output: Buffer,
  program: string,
): Promise<Buffer> {
  // Latin-1 maps bytes to characters one to one, so the rest of the output survives unchanged.
  const text = output.toString('latin1');
  const matches = [...text.matchAll(MARKUP)];
  if (matches.length === 0) return output;

  const executable = new Executable(readBytes(program));
  const symbols = new Map(
    matches.map(([markup, kind, address = '']) => [
      markup,
      executable.functionAt((BigInt(address) & executable.codeMask) - (kind === 'ra' ? 1n : 0n)),
    ]),
  );
  const mangled = [...symbols.values()].flatMap((symbol) =>
    symbol && isMangled(symbol.name) ? symbol.start : [],
  );
  const places = await askSymbolizer(workspace, program, mangled);
  const named = text.replace(MARKUP, (markup) => {
    const symbol = symbols.get(markup);
    const demangled =
      symbol && typeof places !== 'string' && places.get(symbol.start)?.at(-1)?.FunctionName;
    return Buffer.from(stableName(demangled || symbol?.name || UNKNOWN)).toString('latin1');
  });
  return Buffer.from(named, 'latin1');
}
