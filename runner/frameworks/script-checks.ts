// A script that exits 0 after its program has failed may have checked that it fails, or may only have
// lost the status, as `program | tee log` does. When in doubt, it has lost it.
import path from 'node:path';
import { isFile, readStart } from '../host/files/files.ts';
import { isSystemProgram } from '../host/files/system-places.ts';
import { which } from '../host/process/which.ts';
import type { Launch } from '../platforms/executor.ts';

const LONGEST_SCRIPT = 2 ** 20;

/** Quoted text and comments. */
const NOT_CODE = /'[^'\n]*'|"[^"\n]*"|(?<=^|\s)#.*/gm;

/** A shell still expands `$?` between double quotes. */
const standInFor = (text: string): string =>
  text.startsWith('#') ? '' : /^".*\$\?/.test(text) ? text.slice(1, -1) : 'text';

/** The ways in which a script can ask for the status of any of its programs. */
const ASKS_FOR_STATUS = /PIPESTATUS|RESULTS?_VARIABLE|returncode|CalledProcessError/;
const USES_LAST_STATUS = /\$\?\s+(?:-eq|-ne|-gt|==?|!=)\s|=\$\?|\bcase\s+\$\?/;
/** A condition in parentheses is CMake's, or arithmetic. */
const CONDITION = /(?:^|&&|\|\|)[\s({]*(?:(?:then|do|else)\s+)?(?:!|if|elif)\s+([^\s(].*)/;
const STOPS_ON_SUCCESS = /^(.*)&&\s*[{(]?\s*(?:exit|false)\b/;

const BEFORE_COMMAND = /^(?:[\s({!]|(?:then|do|else|if|elif)\s|\w+=\$\(|\w+=\S*\s)*/;
const BUILT_IN = /^(?:\[\[?|:|cd|command|exit|export|local|read|set|shift|trap|umask|unset)$/;
const STARTS_OTHERS =
  /^(?:env|timeout|time|nice|nohup|setsid|stdbuf|xargs|[bd]?a?sh|c?make|ctest|perl|python[\d.]*)$/;

/** Whether a statement's status can be that of a project's program. A pipe has that of its end. */
const mayEndAsProgram = (statement: string, hasPipefail: boolean): boolean =>
  statement
    .replace(/\[\[.*?\]\]/g, ':')
    .split(/&&|\|\|/)
    .flatMap((pipeline) => pipeline.split('|').slice(hasPipefail ? 0 : -1))
    .some((command) => {
      const [name = ''] = command.replace(BEFORE_COMMAND, '').split(/[\s)]/);
      const isTool = BUILT_IN.test(name) || isSystemProgram(which(name) ?? '');
      return name !== '' && (!isTool || STARTS_OTHERS.test(path.basename(name)));
    });

function checksStatus(script: string): boolean {
  const code = script.replace(NOT_CODE, standInFor).replaceAll('\\\n', ' ');
  const statements = code.split(/[\n;]/).filter((one) => one.trim() !== '');
  const checked = statements.flatMap((statement, at) => {
    const usedAt = statement.search(USES_LAST_STATUS);
    const last = /^(.*)(?:&&|\|\|)/.exec(statement.slice(0, usedAt))?.[1] ?? statements[at - 1];
    return [
      usedAt < 0 ? undefined : last,
      CONDITION.exec(statement)?.[1],
      STOPS_ON_SUCCESS.exec(statement)?.[1],
    ];
  });
  const hasPipefail = code.includes('pipefail');
  return (
    ASKS_FOR_STATUS.test(code) || checked.some((one) => one && mayEndAsProgram(one, hasPipefail))
  );
}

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
