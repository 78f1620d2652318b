import { selects } from '../../model/text/selector.ts';
import type { FoundTest } from './found-test.ts';

/** The versions with which the bundled cases' `xfail` directives were checked. */
const TRIED_VERSIONS = { qemu: ['7.2', '10.0'], clang: ['14', '19', '22'] };

/**
 * Gives the bug of a tool that a bundled case marks, if the run has a version of that tool which
 * nobody tried. The bug may or may not be there, so the case may fail or pass.
 */
export function untriedBug({ rules }: FoundTest, words: ReadonlySet<string>): string | undefined {
  for (const { selector = [], fields } of rules) {
    if (fields.xfail === undefined) continue;
    for (const [tool, tried] of Object.entries(TRIED_VERSIONS)) {
      const versionWord = new RegExp(`^${tool}-[\\d.]+$`);
      const versions = [...words].filter((word) => versionWord.test(word));
      if (versions.length === 0 || tried.some((one) => words.has(`${tool}-${one}`))) continue;
      const others = [...words].filter((word) => !versions.includes(word));
      const ofTool = selector.filter((terms) => terms.some(({ word }) => word.startsWith(tool)));
      if (tried.some((one) => selects(ofTool, new Set([...others, `${tool}-${one}`]))))
        return `${fields.xfail} (known from other versions of ${tool})`;
    }
  }
  return undefined;
}
