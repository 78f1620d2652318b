import test from 'ava';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { repoRoot } from '../helpers/project.js';
import { declareMutantTests } from './mutants/declare-tests.js';
import { mutants } from './mutants/table.js';

declareMutantTests(mutants);

test('every wrong routine in the folder is in the table', (t) => {
  const files = readdirSync(path.join(repoRoot, 'test/cases/mutants'));
  const sources = new Set(mutants.flatMap(({ source }) => source ?? []));
  t.deepEqual([...sources].toSorted(), files.filter((file) => file.endsWith('.c')).toSorted());
});
