import { eraseSteps } from '../report/terminal/steps.ts';
import { printable } from '../report/text.ts';

export function say(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function sayJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);
}

export function complain(message: string): void {
  eraseSteps();
  process.stderr.write(`kit-rt: ${printable(message)}\n`);
}

export const warn = (message: string): void => complain(`warning: ${message}`);

/** Prints rows with their columns lined up. */
export function sayTable(rows: string[][]): void {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, cell.length)));
  const lines = rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  if (lines.length > 0) say(lines.join('\n'));
}
