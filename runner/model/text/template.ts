import { UserError } from '../errors.ts';
import { didYouMean } from './suggest.ts';

const PLACEHOLDER = /(?<!\$)\{(\w+)\}/g;

/** Placeholders that stand for any number of words, and so must be a word of their own. */
const LISTS = ['inputs', 'cflags', 'ldflags'];

const SHARED = ['opt', 'sysroot', 'depfile'];

export const PLACEHOLDERS = {
  compile: { required: ['input', 'output'], optional: ['cflags', 'include', ...SHARED] },
  link: { required: ['inputs', 'output'], optional: ['ldflags', ...SHARED] },
};

/** Checks the placeholders in a tuple's own compile or link command, and returns the command. */
export function checkTemplate(words: string[], kind: keyof typeof PLACEHOLDERS): string[] {
  const { required, optional } = PLACEHOLDERS[kind];
  const known = [...required, ...optional].map((name) => `{${name}}`);
  for (const word of words) {
    for (const [written, name = ''] of word.matchAll(PLACEHOLDER)) {
      if (!known.includes(written)) {
        throw new UserError(`unknown placeholder ${written}. ${didYouMean(written, known)}`);
      }
      if (LISTS.includes(name) && word !== written) {
        throw new UserError(`${written} stands for several words. Put spaces around it.`);
      }
    }
  }
  const missing = required.find((name) => !usesPlaceholder(words, name));
  if (missing) throw new UserError(`the command lacks {${missing}}. Add it.`);
  return words;
}

/** Checks a tuple's `emulator`, and drops a last word `{program}`, which is where it goes anyway. */
export function checkEmulator(words: string[]): string[] {
  const known = ['{program}', '{cpu}'];
  // Braces inside a longer word may belong to a script, as in `sh -c`.
  const unknown = words.find((word) => /^\{\w+\}$/.test(word) && !known.includes(word));
  if (unknown) throw new UserError(`unknown placeholder ${unknown}. ${didYouMean(unknown, known)}`);
  const front = words.slice(0, -1);
  return words.at(-1) === '{program}' && !usesPlaceholder(front, 'program') ? front : words;
}

export const usesPlaceholder = (words: string[], name: string): boolean =>
  words.some((word) => word.includes(`{${name}}`));

export function fillTemplate(words: string[], values: Record<string, string | string[]>): string[] {
  return words.flatMap((word) => {
    const list = LISTS.find((name) => word === `{${name}}`);
    if (list) return values[list] ?? [];
    return word.replace(PLACEHOLDER, (_, name: string) => String(values[name] ?? ''));
  });
}
