import test from 'ava';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { InheritedValues } from '../../../runner/model/text/inherited-values.ts';

const piece = fc.string({ unit: fc.constantFrom(...'ab1 $"\'\\{}=.*é\n'), maxLength: 6 });

test('a shell that has the variables gets the same words, and the text has no value', (t) => {
  const property = fc.property(
    piece,
    piece,
    fc.array(fc.tuple(piece, fc.nat(3), piece), { minLength: 1 }),
    (one, two, parts) => {
      const env = { LONG: `Z${one}-secret`, SHORT: `Y${two}` };
      const words = parts.map(
        ([before, kind, after]) =>
          [before, before + env.LONG + after, `SHORT=${env.SHORT}:${after}`, ''][kind],
      );
      const command = new InheritedValues(env, () => false).command(words);
      const { stdout } = execaSync('bash', ['-c', `printf '%s\\0' ${command}`], { env });
      t.deepEqual(stdout.split('\0').slice(0, -1), words);
      t.notRegex(command, /[YZ]/);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('values that are short or public stay, unless their name says that they are secret', (t) => {
  const values = new InheritedValues(
    { LEVEL: '2', HOME: '/home/somebody', MY_PIN: '4711' },
    (value) => value.startsWith('/home'),
  );
  t.is(
    values.command(['-O2', '/home/somebody/a.c', '--pin=4711', '147110']),
    '-O2 /home/somebody/a.c --pin="$MY_PIN" 147110',
  );
});

test('a value stays hidden when a build system has split or escaped it', (t) => {
  const values = new InheritedValues(
    { DB: 'Server=db;Password=hunter22', KEY: 'ZQpa$$w0rd$x' },
    () => false,
  );
  t.is(values.command(['run', '--db=Server=db', 'Password=hunter22', 'end']), 'run --db="$DB" end');
  t.is(
    values.text(String.raw`cc -DK=\"ZQpa\$\$w0rd\$x\" "Server=db" "Password=hunter22"`),
    String.raw`cc -DK=\"${'${KEY}'}\" "${'${DB}'}"`,
  );
});
