// A script that exits 0 after its program has failed may have checked that it fails, or may only have
// lost the status, as `program | tee log` does. When in doubt, it has lost it.
import path from 'node:path';
import type { Launch } from '../../execute/executor.ts';
import { isFile, readStart } from '../../host/files/files.ts';
import { isSystemProgram } from '../../host/files/system-places.ts';

const LONGEST_SCRIPT = 2 ** 20;

/** Quoted text and comments. A shell still expands `$?` between double quotes. */
const NOT_CODE = /'[^'\n]*'|"(?:(?!\$\?)[^"\n])*"|(?<=^|\s)#.*/gm;

/** The ways in which a shell, CMake or Python script can succeed because a program failed. */
const CHECKS_STATUS = [
  // `[ -f file ]` and the like start no program of the project's.
  /(?:^|[;&|({]|\b(?:if|then|do|else))\s*(?:!|if)\s+(?![\s[(!]|test\b|command\b|grep\b)/m,
  /\$\?"?\s+(?:-eq|-ne|-gt|==?|!=)\s|=\$\?|\bcase\s+"?\$\?/,
  /&&\s*[{(]?\s*(?:exit|false)\b/,
  /PIPESTATUS|RESULTS?_VARIABLE|returncode|CalledProcessError/,
];

/** After `program | tee log`, `$?` is the status of `tee`. */
const STATUS_OF_FILTER = /(?<!\|)\|\s*(?:tee|cat|tail|head|sed|sort)\b[^\n;]*[\n;][^\n;]*\$\?/g;

const checksStatus = (script: string): boolean => {
  const plain = script.replace(NOT_CODE, 'text');
  const code = plain.includes('pipefail') ? plain : plain.replace(STATUS_OF_FILTER, '');
  return CHECKS_STATUS.some((pattern) => pattern.test(code));
};

/** Whether the command could be looking at a program's status. A compiled one always could. */
export function mayCheckStatus({ program, args, cwd = '/' }: Launch): boolean {
  const textOf = (word: string): string => {
    const file = path.resolve(cwd, word);
    return isFile(file) ? readStart(file, LONGEST_SCRIPT).toString('latin1') : '';
  };
  const isCompiled = (text: string): boolean => text.startsWith('\x7fELF');
  const own = isSystemProgram(program) ? '' : textOf(program);
  if (isCompiled(own) && !['cmake', 'sh', 'bash'].includes(path.basename(program))) return true;
  const named = args.flatMap((arg) => [arg, ...arg.split(/[\s;&|]+/)]).map(textOf);
  return [own, ...args, ...named].some((text) => !isCompiled(text) && checksStatus(text));
}
