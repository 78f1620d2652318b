// Works out which files of the code under test a set of programs does not use. A linker takes an
// object whether or not anything calls it, so a program that links says nothing about that.
import { archiveSymbols } from '../binary/archive.ts';
import { FormatError } from '../binary/cursor.ts';
import { readHeader, readSections, readSymbols, type ElfSymbol } from '../binary/elf.ts';
import { readBytes } from '../host/files/files.ts';
import type { Slots } from '../host/process/slots.ts';
import type { Workspace } from '../host/process/workspace.ts';
import { undefinedOn } from '../model/errors.ts';
import { isArchive, languageOf } from '../model/text/language.ts';
import type { Build } from './build.ts';
import type { Builder } from './builder.ts';
import type { BuildRequest } from './method.ts';

/** Programs that are built with the same tools and flags, and all link the code under test. */
export type AlikePrograms = { request: BuildRequest; build: Build }[];

interface UseContext {
  builder: Builder;
  slots: Slots;
  workspace: Workspace;
}

interface ObjectSymbols {
  defined: string[];
  wanted: string[];
  hasHooks: boolean;
}

/** The types of the sections that list constructors and destructors, which run with no caller. */
const HOOK_SECTIONS = [14, 15, 16];

function symbolsIn(bytes: Buffer): { symbols: ElfSymbol[]; hasHooks: boolean } {
  const header = readHeader(bytes);
  const sections = readSections(bytes, header);
  return {
    symbols: readSymbols(bytes, header, sections).filter(({ name }) => name !== ''),
    hasHooks: sections.some(({ type }) => HOOK_SECTIONS.includes(type)),
  };
}

async function readObjectSymbols(build: Build, file: string): Promise<ObjectSymbols> {
  const object = languageOf(file) === 'linkable' ? file : await build.objectOf?.(file);
  if (object === undefined) throw new FormatError('there is no object');
  const bytes = readBytes(object);
  if (isArchive(file)) return { defined: archiveSymbols(bytes), wanted: [], hasHooks: false };
  const { symbols, hasHooks } = symbolsIn(bytes);
  const names = (isDefined: boolean): string[] =>
    symbols.flatMap((one) => (!one.isLocal && (one.section !== 0) === isDefined ? one.name : []));
  return { defined: names(true), wanted: names(false), hasHooks };
}

/**
 * Links the sources alone, keeping only what the runtime and `roots` lead to, and returns the
 * symbols that are left. The linker thus follows calls through other sources and libraries.
 */
async function symbolsReachedFrom(
  { builder, slots, workspace }: UseContext,
  request: BuildRequest,
  roots: string[],
): Promise<Set<string>> {
  const options = ['--gc-sections', '--unresolved-symbols=ignore-all'].concat(
    roots.map((name) => `--undefined=${name}`),
  );
  const ldflags = [...request.ldflags, ...options.map((option) => `-Wl,${option}`)];
  const build = await builder.plan({ ...request, ldflags });
  await build.prepare();
  const built = await slots.use('run', () => build.finish(workspace.newFolder()));
  const symbols = built.kind === 'built' ? symbolsIn(readBytes(built.file)).symbols : [];
  if (symbols.length === 0) throw new FormatError('the link gave no symbols');
  return new Set(symbols.flatMap(({ name, section }) => (section === 0 ? [] : name)));
}

async function findUnused(
  context: UseContext,
  programs: AlikePrograms,
  sources: string[],
  suspects: string[],
): Promise<string[]> {
  const [first] = programs;
  if (!first) return suspects;
  const { tuple, mode } = first.request.toolchain;
  // A tuple's own link command may not take the options that the question needs.
  if (tuple.own?.link[mode]) return [];
  const left = new Map<string, string[]>();
  for (const file of suspects) {
    const { defined, hasHooks } = await readObjectSymbols(first.build, file);
    if (!hasHooks && defined.length > 0) left.set(file, defined);
  }
  const dropThoseDefining = (names: Set<string>): void => {
    for (const [file, defined] of left)
      if (defined.some((name) => names.has(name) || names.has(name.replace(/^__wrap_/, ''))))
        left.delete(file);
  };

  const wanted = new Set<string>();
  for (const { request, build } of programs) {
    if (left.size === 0) return [];
    for (const file of request.files.filter((one) => !sources.includes(one)))
      for (const name of (await readObjectSymbols(build, file)).wanted) wanted.add(name);
    dropThoseDefining(wanted);
  }
  if (left.size === 0) return [];
  const request = { ...first.request, files: sources };
  dropThoseDefining(await symbolsReachedFrom(context, request, [...wanted].toSorted()));
  return [...left.keys()];
}

/**
 * Returns those of the `suspects`, which are among the `sources`, that none of the programs uses.
 * Where the objects cannot be read, as with `-flto`, it returns none.
 */
export const sourcesUnusedBy = async (
  ...question: Parameters<typeof findUnused>
): Promise<string[]> => (await findUnused(...question).catch(undefinedOn(FormatError))) ?? [];
