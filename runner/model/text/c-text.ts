export interface Comment {
  start: number;
  end: number;
}

export interface CText {
  /** The source with its comments and literals blanked. Offsets and lines are unchanged. */
  code: string;
  comments: Comment[];
}

const TOKEN = new RegExp(
  [
    /\/\/(?:[^\n\\]+|\\\r?\n?)*/,
    /\/\*[^]*?(?:\*\/|$)/,
    /\bR"(\w{0,16})\([^]*?\)\1"/,
    /"[^"\\\n]*(?:\\\r?[^][^"\\\n]*)*"/,
    // A quote after a digit separates digits, and opens no character constant.
    /(?<!\b\d\w*)'(?:[^'\\\n]|\\.){1,8}'/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

/** Separates code from comments, so that a search of one never matches in the other or a string. */
export function scanC(source: string): CText {
  const comments: Comment[] = [];
  const code = source.replace(TOKEN, (token, _delimiter, start: number) => {
    if (token.startsWith('/')) comments.push({ start, end: start + token.length });
    return token.replace(/[^\n]+/g, (run) => ' '.repeat(run.length));
  });
  return { code, comments };
}

/** The offset of the bracket that closes the one at `open`. Only the given brackets are counted. */
export function closerOf(code: string, open: number, openers = '({', closers = ')}'): number {
  let depth = 0;
  for (let at = open; at < code.length; at++) {
    if (openers.includes(code.charAt(at))) depth++;
    else if (closers.includes(code.charAt(at)) && --depth === 0) return at;
  }
  return code.length;
}

/** Returns a function that maps an offset in the text to its line number, counting from 1. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), (match) => match.index + 1)];
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}
