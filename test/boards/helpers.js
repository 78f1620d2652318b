import { readdirSync, readFileSync } from 'node:fs';

export const ARM_BOARDS = ['cortex-m0', 'cortex-m4', 'cortex-m33'];
export const WIDE_BOARDS = [...ARM_BOARDS, 'rv32-bare'];
export const BOARDS = [...WIDE_BOARDS, 'avr'];

/** Reads files of a folder beside this one, for `project`. By default it gives them all. */
export function filesOf(folder, names = readdirSync(`${import.meta.dirname}/${folder}`)) {
  const read = (name) => readFileSync(`${import.meta.dirname}/${folder}/${name}`, 'utf8');
  return Object.fromEntries(names.map((name) => [name, read(name)]));
}

export const functionsOf = ({ threads }) => threads[0]?.frames.map((frame) => frame.function) ?? [];

export const verdictOf = ({ status, message }) => [status, message].filter(Boolean).join(': ');

export const byCase = (results) => Object.fromEntries(results.map((one) => [one.case, one]));

export const configWith = (toolchains) => ({ 'kit-rt.json': JSON.stringify({ toolchains }) });
