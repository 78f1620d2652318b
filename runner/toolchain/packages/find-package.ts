// Finds the package that has a header or a library, in what apt and dpkg already know.
import path from 'node:path';
import { isFile, readText } from '../../host/files/files.ts';
import { which } from '../../host/process/which.ts';
import { unique } from '../../model/collections.ts';
import type { MissingPart } from '../../model/outcome.ts';
import { compareText, escapePattern } from '../../model/text/words.ts';
import type { ToolRunner } from '../tool-runner.ts';
import { fileListPath } from './file-list.ts';

/** Every tuple has these already, so a header that it lacks is another processor's. */
const PART_OF_TOOLCHAIN = /^(?:libc6|linux-libc-dev|lib\w*(?:gcc|stdc\+\+)-)|-cross$/;
const MULTIARCH = '(?:[^/\\s]+-linux-[^/\\s]+/)?';

/** The heart of a name, such as `xml2` of `LibXml2` or `yaml` of `yaml-0.1`. */
function stemOf({ kind, name }: MissingPart): string {
  const bare = kind === 'header' ? (name.split('/')[0] ?? '').replace(/\.\w+$/, '') : name;
  return bare.toLowerCase().replace(/^lib(?=..)|-[\d.]+$/g, '');
}

/** Patterns for the paths at which a package would have it, the surest first. */
function pathPatternsOf(part: MissingPart): string[] {
  const [name, stem] = [escapePattern(part.name), escapePattern(stemOf(part))];
  const library = (one: string): string => `/usr/lib/${MULTIARCH}lib${one}\\.(?:so|a)`;
  const header = (one: string): string => `/usr/include/${MULTIARCH}${one}`;
  if (part.kind === 'library') return [library(name)];
  // A library such as libxml2 has a folder of headers that pkg-config adds.
  if (part.kind === 'header')
    return [
      header(name),
      header(`${part.name.includes('/') ? '[^/\\s]+' : `${stem}-?[\\d.]+`}/${name}`),
    ];
  return [
    `\\S*/pkgconfig/${name}\\.pc`,
    `\\S*/${name}-?config\\.cmake`,
    `\\S*/pkgconfig/(?:lib)?${stem}(?:-[\\d.]+)?\\.pc`,
    library(stem),
    header(`${stem}\\.h`),
  ];
}

/** Of packages that have the same file, gives those that are most like the usual one, the shortest first. */
function likeliest(names: string[], part: MissingPart): string[] {
  const rankOf = (name: string): number =>
    (name.endsWith('-dev') ? 0 : 2) + (name.includes(stemOf(part)) ? 0 : 1);
  const wanted = unique(names).filter((name) => !PART_OF_TOOLCHAIN.test(name));
  const best = Math.min(...wanted.map(rankOf));
  return wanted
    .filter((name) => rankOf(name) === best)
    .toSorted((a, b) => a.length - b.length || compareText(a, b));
}

/** Each line of `fileList` is a path, a space and a package. */
export function packagesInList(fileList: string, part: MissingPart): string[] {
  for (const pattern of pathPatternsOf(part)) {
    const line = new RegExp(`^${pattern} (\\S+)$`, part.kind === 'dependency' ? 'gim' : 'gm');
    const found = likeliest(
      Array.from(fileList.matchAll(line), ([, name = '']) => name),
      part,
    );
    if (found.length > 0) return found;
  }
  return [];
}

async function outputOf(toolRunner: ToolRunner, tool: string, args: string[]): Promise<string> {
  const file = which(tool);
  if (!file) return '';
  return (await toolRunner.run([file, ...args], { stdoutLimit: 2 ** 24 })).stdout.text();
}

/** Asks dpkg which of the host's own files have such a name, and gives them as a file list. */
async function installedFilesLike(toolRunner: ToolRunner, part: MissingPart): Promise<string> {
  const anyCase = stemOf(part).replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const glob = part.kind === 'header' ? `*/${path.basename(part.name)}` : `*${anyCase}*`;
  const answer = await outputOf(toolRunner, 'dpkg-query', ['--search', '--', `/usr/${glob}`]);
  return answer.replace(/^([^\s:,]+).*?: (\/\S+)$/gm, '$2 $1');
}

/** apt's lists of packages have no files, but most are named after what they have, or provide that name. */
async function packageNamedLike(toolRunner: ToolRunner, part: MissingPart): Promise<string[]> {
  const pattern = `^(lib)?${stemOf(part).replace(/[.+]/g, '[$&]')}([0-9][0-9a-z.]*)?-dev$`;
  const answer = await outputOf(toolRunner, 'apt-cache', ['search', '--names-only', '--', pattern]);
  return likeliest(answer.match(/^\S+/gm) ?? [], part);
}

/**
 * Picks the package that most others depend on. A name without a version, such as `libboost-dev`, is
 * taken if apt has it, since that is the same in every release.
 */
async function usualOf(toolRunner: ToolRunner, names: string[]): Promise<string | undefined> {
  const bare = names.map((name) => name.replace(/(?<=[a-z])\d+\.\d+(?=-dev$)/, ''));
  if (unique([...names, ...bare]).length <= 1) return names[0];
  const answer = await outputOf(toolRunner, 'apt-cache', [
    'rdepends',
    '--',
    ...unique([...bare, ...names]),
  ]);
  const users = new Map(
    Array.from(
      answer.matchAll(/^(\S+)\nReverse Depends:\n((?: .*\n)*)/gm),
      ([, name, list = '']) => [name, list.split('\n').length],
    ),
  );
  const known = bare.filter((name) => users.has(name));
  return known.toSorted((a, b) => (users.get(b) ?? 0) - (users.get(a) ?? 0))[0] ?? names[0];
}

export interface FoundPackage {
  name: string;
  /** It is known to have the file, and is not only named like it. */
  isSure: boolean;
}

export function findPackage(
  toolRunner: ToolRunner,
  part: MissingPart,
): Promise<FoundPackage | null> {
  async function find(): Promise<FoundPackage | null> {
    if (!/^\w[\w./+-]{0,199}$/.test(part.name)) return null;
    const hasList = isFile(fileListPath());
    const listed = hasList ? packagesInList(readText(fileListPath()), part) : [];
    const having =
      listed.length > 0 ? listed : packagesInList(await installedFilesLike(toolRunner, part), part);
    const name = await usualOf(
      toolRunner,
      having.length > 0 || hasList ? having : await packageNamedLike(toolRunner, part),
    );
    // Some package or other has a header of any common name, such as version.h.
    const isByChance = part.kind === 'header' && !name?.includes(stemOf(part));
    return name === undefined ? null : { name, isSure: having.length > 0 && !isByChance };
  }
  return toolRunner.cache.remember(['package', part], async () => ({
    value: await find(),
    watched: null,
  }));
}
