import { chmodSync, constants, copyFileSync, mkdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { reasonOf } from '../host/files/files.ts';
import { codeOf, UserError } from '../model/errors.ts';
import type { DataCopy } from '../model/test.ts';

const OWNER_MAY_WRITE = 0o200;

/** Copies a test's data into its run's folder. Links are followed, so a write reaches no original. */
export function copyData(copies: DataCopy[], runFolder: string): void {
  for (const { tree, name } of copies) {
    const top = path.join(runFolder, name);
    mkdirSync(path.dirname(top), { recursive: true });
    for (const folder of tree.folders) mkdirSync(path.join(top, folder), { recursive: true });
    for (const file of tree.files) copyWritable(path.join(tree.source, file), path.join(top, file));
  }
}

function copyWritable(source: string, copy: string): void {
  try {
    copyFileSync(source, copy, constants.COPYFILE_FICLONE);
  } catch (error) {
    if (!['ENOENT', 'EACCES'].includes(codeOf(error) ?? '')) throw error;
    throw new UserError(`cannot copy ${source}, which "data" names: ${reasonOf(error)}.`);
  }
  chmodSync(copy, statSync(copy).mode | OWNER_MAY_WRITE);
}
