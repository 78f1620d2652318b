// A candidate is built away from the case's folder, so the headers beside the case must come along.
import { realpathSync } from 'node:fs';
import path from 'node:path';
import { isFile, readText } from '../../host/files/files.ts';
import { scanC } from '../../model/text/c-text.ts';

const QUOTED_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm;
const ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;

/** Headers that include each other many times over are not copied in past this size. */
const LARGEST_SOURCE = 16 * 2 ** 20;

/** Reads a source as cvise needs it: in UTF-8, with Unix line ends and no byte-order mark. */
export const readSource = (file: string): string => readText(file).replaceAll('\r\n', '\n');

/** Replaces each `#include "name"` for which `replace` gives a text. Comments are left alone. */
function replaceIncludes(source: string, replace: (name: string) => string | undefined): string {
  const { code } = scanC(source);
  return source.replace(QUOTED_INCLUDE, (line: string, name: string, at: number) =>
    code.slice(at, at + line.length).includes('#') ? (replace(name) ?? line) : line,
  );
}

function headerBeside(file: string, name: string): string | undefined {
  const header = path.isAbsolute(name) ? name : `${path.dirname(file)}/${name}`;
  return isFile(header) ? header : undefined;
}

/** Returns the case with the headers that it names by a relative path copied in, to shrink too. */
export function withHeadersInlined(file: string, text: string): string {
  const included = new Set<string>();
  let size = 0;
  const expand = (current: string, parents: string[]): string => {
    const real = realpathSync(current);
    const source = parents.length === 0 ? text : readSource(current);
    if (parents.includes(real) || (included.has(real) && ONCE.test(source))) return '';
    included.add(real);
    size += source.length;
    return replaceIncludes(source.replace(ONCE, ''), (name) => {
      const header = size < LARGEST_SOURCE ? headerBeside(current, name) : undefined;
      return header && `${expand(header, [...parents, real])}\n`;
    });
  };
  return expand(file, []);
}

/** Returns the case with those headers named by their absolute paths. */
export const withHeadersLinked = (file: string, text: string): string =>
  replaceIncludes(text, (name) => {
    const header = headerBeside(file, name);
    return (
      header &&
      `#include "${path.join(realpathSync.native(path.dirname(header)), path.basename(header))}"`
    );
  });

/** Names the headers that have absolute paths by their paths from `folder`. */
export const withHeadersFrom = (folder: string, source: string): string =>
  replaceIncludes(source, (name) =>
    path.isAbsolute(name) ? `#include "${path.relative(folder, name)}"` : undefined,
  );
