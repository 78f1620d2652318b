// Finds the compiler of `--peer-cc`. It only compiles, so it need not be a clang or GCC.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { readHeader } from '../binary/elf.ts';
import { isFile, readBytes } from '../host/files/files.ts';
import { succeeded } from '../host/process/child.ts';
import { memo } from '../model/collections.ts';
import { undefinedOn, UserError } from '../model/errors.ts';
import type { Tuple } from '../model/tuple.ts';
import { cannotTarget, identifyCompiler, namedCompiler } from './candidates.ts';
import { firstLine, type ToolRunner } from './tool-runner.ts';
import type { Compiler } from './toolchain.ts';

export interface Peer {
  path: string;
  /** This is undefined for a compiler that is neither clang nor GCC. */
  compiler: Compiler | undefined;
  /** The libraries that its objects need, beyond those that every program links. */
  libraries: string[];
}

type PeerChoice = Promise<Peer | { unfit: string }>;

const asClangOrGcc = (toolRunner: ToolRunner, file: string): Promise<Compiler | undefined> =>
  identifyCompiler(toolRunner, file).catch(undefinedOn(UserError));

export const isClangOrGcc = async (
  toolRunner: ToolRunner,
  cc: string,
  tuple: Tuple,
): Promise<boolean> => (await asClangOrGcc(toolRunner, namedCompiler(cc, tuple))) !== undefined;

/** An unknown compiler cannot be told its target, so its object shows which one it has. */
async function makesObjectsFor(
  toolRunner: ToolRunner,
  file: string,
  tuple: Tuple,
): Promise<boolean> {
  const stem = toolRunner.workspace.newPath();
  writeFileSync(`${stem}.c`, 'int variable;\n');
  const finished = await toolRunner.run([file, '-c', `${stem}.c`, '-o', `${stem}.o`]);
  const object = isFile(`${stem}.o`) ? readBytes(`${stem}.o`) : undefined;
  if (!succeeded(finished) || object?.toString('latin1', 1, 4) !== 'ELF')
    throw new UserError(
      `${file} does not make an ELF object when it is run with "-c FILE.c -o FILE.o": ${firstLine(finished.stderr.text()) || 'it printed no error'}. Name a C compiler, or a script that runs one.`,
    );
  const { machine, wordSize, isLittleEndian } = readHeader(object);
  const traits = [`${8 * wordSize}bit`, isLittleEndian ? 'little-endian' : 'big-endian'];
  return (
    machine === (tuple.elfMachine ?? machine) && traits.every((one) => tuple.traits.includes(one))
  );
}

/** tcc keeps `va_arg` and some conversions in a library of its own, and says where that is. */
async function askForOwnLibraries(toolRunner: ToolRunner, file: string): Promise<string[]> {
  if (!(await toolRunner.versionOf(file)).startsWith('tcc ')) return [];
  const { stdout } = await toolRunner.run([file, '-print-search-dirs']);
  return (/^libtcc1:\s+(.+)$/m.exec(stdout.text())?.slice(1) ?? []).filter(isFile);
}

async function choosePeer(toolRunner: ToolRunner, cc: string, tuple: Tuple): PeerChoice {
  const file = namedCompiler(cc, tuple);
  const compiler = await asClangOrGcc(toolRunner, file);
  if (compiler) {
    const unfit = await cannotTarget(toolRunner, cc, compiler, tuple);
    return unfit ? { unfit } : { path: file, compiler, libraries: [] };
  }
  return (await makesObjectsFor(toolRunner, file, tuple))
    ? { path: file, compiler, libraries: await askForOwnLibraries(toolRunner, file) }
    : { unfit: `${path.basename(file)} does not target ${tuple.triple}` };
}

/** Examines each second compiler once for each tuple. */
export class PeerChooser {
  readonly #toolRunner: ToolRunner;
  readonly #choices = new Map<string, PeerChoice>();

  constructor(toolRunner: ToolRunner) {
    this.#toolRunner = toolRunner;
  }

  choose(cc: string, tuple: Tuple): PeerChoice {
    return memo(this.#choices, `${tuple.name} ${cc}`, () =>
      choosePeer(this.#toolRunner, cc, tuple),
    );
  }
}
