// Finds out which libraries a configure script has looked for in vain.
import { unique } from '../../model/collections.ts';
import type { MissingPart } from '../../model/outcome.ts';

const MODULE = /^(?:No package|Package) '([^']+)'.* found$/gm;

const modulesIn = (text: string): string[] =>
  unique(Array.from(text.matchAll(MODULE), ([, name = '']) => name));

/** `configLog` has a failed check for many a library of other systems, so only pkg-config's count. */
export const notFoundByConfigure = (configLog: string): string[] => modulesIn(configLog);

/** Gives what a configure script that has failed may have lacked. Its last check is the likeliest. */
export function missingForConfigure(output: string): MissingPart[] {
  const at = output.lastIndexOf('\nconfigure: error: ');
  const check =
    /^checking (?:for )?(.*)\.\.\. no$/.exec(
      output
        .slice(0, at)
        .replace(/\nconfigure: error: in .*$/, '')
        .split('\n')
        .at(-1) ?? '',
    )?.[1] ?? '';
  const [header, library] = [/^\S+\.h\w*/.exec(check)?.[0], / in -l(\S+)$/.exec(check)?.[1]];
  const part = (kind: MissingPart['kind'], name: string | undefined): MissingPart[] =>
    name ? [{ kind, name }] : [];
  return [
    ...modulesIn(output.slice(at)).flatMap((name) => part('dependency', name)),
    ...part('header', header),
    ...part('library', library),
    ...part('dependency', /^([\w.+-]+)(?: [<>=]+ \S+)?$/.exec(check)?.[1]),
  ];
}
