import test from 'ava';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { doesSomething, readMakeRules } from '../../../runner/sources/tree/make/database.ts';
import { SEEDED } from '../../helpers/cases.js';

const name = fc.stringMatching(/^[a-z][a-z0-9_./-]{0,6}[a-z]$/);
const rule = fc.record({
  name,
  colon: fc.constantFrom(':', '::'),
  prerequisites: fc.uniqueArray(
    name.map((one) => `p${one}.in`),
    { maxLength: 3 },
  ),
  hasRecipe: fc.boolean(),
  hasVariable: fc.boolean(),
});

test('the rules that Make prints are those of the Makefile', (t) => {
  fc.assert(
    fc.property(fc.uniqueArray(rule, { selector: (one) => one.name }), (rules) => {
      const lines = rules.flatMap((one) => [
        one.hasVariable ? `${one.name}: VARIABLE = a:b` : '',
        `${one.name}${one.colon} ${one.prerequisites.join(' ')}`,
        one.hasRecipe ? '\techo decoy: a=1' : '',
      ]);
      const input = [
        'define TEXT',
        '',
        'hidden: decoy',
        '',
        'endef',
        '.PHONY: idle',
        ...lines,
        'goal0: ;\n',
      ].join('\n');
      const { stdout } = execaSync('make', ['-prf', '-', 'goal0'], { input, env: { LC_ALL: 'C' } });
      const found = [...readMakeRules(stdout)].filter(
        ([one, read]) => doesSomething(read) && !/^\.|^goal0$/.test(one),
      );
      const wanted = rules
        .filter(doesSomething)
        .map(({ name, prerequisites, hasRecipe }) => [name, { prerequisites, hasRecipe }]);
      t.deepEqual(Object.fromEntries(found), Object.fromEntries(wanted));
    }),
    { ...SEEDED, numRuns: 60 },
  );
});
