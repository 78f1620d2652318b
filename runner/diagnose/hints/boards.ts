import { undefinedSymbol } from '../../model/text/build-messages.ts';
import { formatMemorySize } from '../../model/text/units.ts';
import type { Symptoms } from './symptoms.ts';

const THREADS = undefinedSymbol('kit_(?:thread_\\w+|wait|wake|yield|print_stacks)');
const BACKTRACE = undefinedSymbol('(?:__kit|kit_print)_backtrace');
const SCRIPT_SYMBOLS = undefinedSymbol('(?:__StackTop|__etext|__(?:data|bss)_(?:start|end)__)');
const SYSTEM_HEADER =
  /\b(?:pthread|dlfcn|sys\/(?:mman|socket|ioctl))\.h'?:? (?:file not found|No such)/;

/** Gives advice on the failures that only a board has. */
export function boardAdvice({ errors, subject: { tuple, result } }: Symptoms): string | undefined {
  const { name, board } = tuple;
  if (!board) return undefined;
  const onlyOnLinux = 'to run the case elsewhere only, add "// kit[boards]: skip"';
  const ownBoard = tuple.own ? `"toolchains.${name}.board"` : `a tuple that extends ${name}`;
  if (THREADS.test(errors) || SYSTEM_HEADER.test(errors))
    return `a board has no threads and no operating system; ${onlyOnLinux}`;
  if (BACKTRACE.test(errors))
    return `${name} has no __kit_backtrace, since its frames form no chain`;
  if (SCRIPT_SYMBOLS.test(errors))
    return `kit-rt's start-up code needs a linker script with the symbols of CMSIS; define them, or name the script's own start-up file as "startup" in ${ownBoard}`;
  if (/^does not fit: .* of RAM/.test(result.message) && !board.linkerScript)
    return `of the ${formatMemorySize(board.ram.size)} of RAM, the stack has ${formatMemorySize(board.stackSize)}; "ram" and "stack" in ${ownBoard} change that`;
  if (result.message.includes('stack overflow, past') && !board.linkerScript)
    return `if the case is right to need more, set "stack" in ${ownBoard}`;
  return undefined;
}
