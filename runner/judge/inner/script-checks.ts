// A script that exits 0 after its program has failed may have checked that it fails, or may only have
// lost the status, as `program | tee log` does.
import path from 'node:path';
import type { Launch } from '../../execute/executor.ts';
import { isFile, readStart } from '../../host/files/files.ts';
import { isSystemProgram } from '../../host/files/system-places.ts';

const LONGEST_SCRIPT = 2 ** 20;

/** What a shell, CMake or Python script must have in order to succeed because a program failed. */
const CHECKS_STATUS =
  /(?:^|[\s;&|(])(?:!|if|while|until)\s|\$\?|&&\s*[{(]?\s*(?:exit|false)|PIPESTATUS|RESULTS?_VARIABLE|returncode|\bexcept\b/m;

/** Whether the command could be looking at a program's status. A compiled one always could. */
export function mayCheckStatus({ program, args, cwd = '/' }: Launch): boolean {
  const textOf = (word: string): string => {
    const file = path.resolve(cwd, word);
    return !word.includes('\0') && isFile(file)
      ? readStart(file, LONGEST_SCRIPT).toString('latin1')
      : '';
  };
  const isCompiled = (text: string): boolean => text.startsWith('\x7fELF');
  const own = isSystemProgram(program) ? '' : textOf(program);
  if (isCompiled(own) && !['cmake', 'sh', 'bash'].includes(path.basename(program))) return true;
  const named = args.flatMap((arg) => arg.split(/[\s;&|]+/)).map(textOf);
  return [own, ...args, ...named].some((text) => !isCompiled(text) && CHECKS_STATUS.test(text));
}
