import { existsSync } from 'node:fs';
import path from 'node:path';
import { InheritedValues } from '../model/text/inherited-values.ts';
import { packagePath } from './package.ts';

let values: InheritedValues | undefined;
const others: Record<string, string> = {};

/** Treats these variables, such as a preset's, as if kit-rt had inherited them. */
export function hideValuesOf(env: Record<string, string>): void {
  if (Object.entries(env).every(([name, value]) => others[name] === value)) return;
  Object.assign(others, env);
  values = undefined;
}

/** The values in kit-rt's environment that reports must not show. Paths on this machine are not among them. */
export const inheritedValues = (): InheritedValues =>
  (values ??= new InheritedValues(
    { ...others, ...process.env },
    (value) =>
      (path.isAbsolute(value) && existsSync(value)) ||
      [process.cwd(), packagePath('.')].some((folder) => folder.includes(value)),
  ));

/** Writes a command for a shell, with the names of inherited variables in place of their values. */
export const shownCommand = (words: readonly string[]): string => inheritedValues().command(words);
