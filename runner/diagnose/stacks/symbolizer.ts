import * as v from 'valibot';
import { succeeded } from '../../host/process/child.ts';
import { versionsOf, which } from '../../host/process/which.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { unlessThrown } from '../../model/errors.ts';
import { hex } from '../../unwind/step.ts';

const SymbolizedFrame = v.object({
  FunctionName: v.string(),
  FileName: v.string(),
  Line: v.number(),
  /** The address of the function, or an empty string if that is unknown. */
  StartAddress: v.optional(v.string(), ''),
});
const SymbolizerLine = v.object({ Address: v.string(), Symbol: v.array(SymbolizedFrame) });

/**
 * Maps each address to the functions inlined there, innermost first, and then the function that
 * contains them.
 */
export type SymbolizedAddresses = Map<bigint, v.InferOutput<typeof SymbolizedFrame>[]>;

const NAME = 'llvm-symbolizer';
const TIMEOUT_MS = 60_000;
const MAX_OUTPUT = 256 << 20;

/** Looks the addresses up with llvm-symbolizer. If that fails, returns the reason as a string. */
export async function askSymbolizer(
  workspace: Workspace,
  program: string,
  addresses: Iterable<bigint>,
): Promise<SymbolizedAddresses | string> {
  const input = [...new Set(addresses)].map((address) => `${hex(address)}\n`).join('');
  if (input === '') return new Map();
  const tool = which(`${NAME}-19`) ?? versionsOf(NAME)[0] ?? which(NAME);
  if (!tool) return `${NAME} is not installed (package llvm)`;
  const finished = await workspace.run([tool, '--output-style=JSON', `--obj=${program}`], {
    // These variables could change the output, or send the program's build id to a server.
    env: { ...process.env, LLVM_SYMBOLIZER_OPTS: '', DEBUGINFOD_URLS: '' },
    stdin: Buffer.from(input),
    stdoutLimit: MAX_OUTPUT,
    timeoutMs: TIMEOUT_MS,
  });
  return (
    (succeeded(finished) && unlessThrown(() => parse(finished.stdout.text()))) || `${tool} failed`
  );
}

function parse(output: string): SymbolizedAddresses {
  const lines = output.trimEnd().split('\n');
  const answers = lines.map((line) => v.parse(SymbolizerLine, JSON.parse(line)));
  return new Map(answers.map((answer) => [BigInt(answer.Address), answer.Symbol]));
}
