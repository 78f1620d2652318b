import path from 'node:path';
import { readText, statOf } from '../host/files/files.ts';

const LARGEST_SCRIPT = 64 * 1024;

/** The file's text if it is a script, and otherwise an empty string. */
function scriptIn(file: string): string {
  const stats = statOf(file);
  const text = stats?.isFile() && stats.size <= LARGEST_SCRIPT ? readText(file) : '';
  return text.startsWith('#!') ? text : '';
}

/**
 * If the tool is a wrapper script, returns its text and every word in it that could be a path,
 * except the targets of output redirections. Scripts that it names are scanned in the same way.
 */
export function wrapperScriptsOf(tool: string, root: string): { text: string; files: string[] } {
  const reached = new Set([tool]);
  let text = '';
  for (const file of reached) {
    const script = scriptIn(file);
    const words = script.replace(/>+\s*(?:"[^"]*"|\S+)/g, '').match(/[^\s"'`()<;|&={}@$]+/g);
    text += script;
    for (const word of words ?? [])
      reached.add(path.resolve(root, word)).add(path.join(path.dirname(file), word));
  }
  return { text, files: [...reached].filter((file) => statOf(file)?.isFile() ?? true) };
}

/** The programs that a wrapper script names by path, since any of them may be the real tool. */
export const programsBehind = (tool: string, root: string): string[] =>
  wrapperScriptsOf(tool, root).files.filter(
    (file) => file !== tool && ((statOf(file)?.mode ?? 0) & 0o111) !== 0,
  );
