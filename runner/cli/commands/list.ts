import path from 'node:path';
import { listSelected } from '../../run/list.ts';
import { tagsOf } from '../../plan/select.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { sayJson, sayTable, warn } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

export function list(paths: string[], flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    const settings = await settingsFrom(paths, flags);
    const rows = (await listSelected(settings, { signal, warn })).map((one) => ({
      ...one.key,
      file: path.relative(settings.root, one.testCase.file),
      hosted: one.mode === 'hosted',
      tags: tagsOf(one),
      skip: one.options.skip,
      xfail: one.options.xfail,
    }));
    const noteOf = ({ skip, xfail }: (typeof rows)[number]): string =>
      skip === undefined ? (xfail === undefined ? '' : `xfail: ${xfail}`) : `skip: ${skip}`;
    if (flags.json) sayJson(rows);
    else sayTable(rows.map((row) => [row.case, row.tuple, row.variant, noteOf(row)]));
    return 0;
  });
}
