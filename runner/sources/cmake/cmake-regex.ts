import { unlessThrown } from '../../model/errors.ts';
import { escapePattern } from '../../model/text/words.ts';

const TOKEN = /\\([^])|\[(\^?)(\]?[^\]]*)\]|([\^$.*+?|()])|([^])/g;

/**
 * Translates a CMake regular expression, in which `{`, and a letter after `\`, stand for
 * themselves. Like CMake's, it matches bytes: give it text that was decoded as Latin-1. Returns
 * undefined if the expression is not valid.
 */
export function cmakeRegex(source: string): RegExp | undefined {
  let isValid = !/^[*+?]/.test(source);
  const translated = Buffer.from(source)
    .toString('latin1')
    .replace(
      TOKEN,
      (_, escaped?: string, not?: string, set?: string, operator?: string, plain?: string) => {
        if (plain === '[' || plain === '\\' || set === '') isValid = false;
        if (set !== undefined) return `[${not}${set.replace(/[\\\]^[]/g, '\\$&')}]`;
        return operator ?? escapePattern(escaped ?? plain ?? '');
      },
    );
  // JavaScript would read these as a lazy repeat or a special group, and CMake refuses them.
  if (!isValid || /[*+?(]\?/.test(translated.replace(/\[(?:\\.|[^\]])*\]|\\./gs, 'x')))
    return undefined;
  return unlessThrown(() => new RegExp(translated, 's'));
}
