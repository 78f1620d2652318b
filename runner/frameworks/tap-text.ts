// Reads the description, directive and reason on a line of TAP, in which `\#` and `\\` are escapes.

export interface TapText {
  description: string;
  directive?: 'skip' | 'todo';
  reason: string;
}

/** Escapes are matched too, so that the search steps over them. */
const DELIMITER = /\\[\\#]|(?<=^|[\s\\])#(?=\s|skip|todo)/gi;
const DIRECTIVE = /^#\s*(skip|todo)\S*\s*(.*)$/is;

export const unescapeTap = (text: string): string => text.replace(/\\([\\#])/g, '$1').trim();

/** Splits what follows a test's number. Only the first delimiter can begin a directive. */
export function splitTapText(text: string): TapText {
  const at = [...text.matchAll(DELIMITER)].find(([found]) => found === '#')?.index ?? text.length;
  const [, word, reason = ''] = DIRECTIVE.exec(text.slice(at)) ?? [];
  const description = unescapeTap(word ? text.slice(0, at) : text).replace(/^-\s*/, '');
  if (!word) return { description, reason };
  const directive = word.toLowerCase() === 'skip' ? 'skip' : 'todo';
  return { description, directive, reason: unescapeTap(reason) };
}
