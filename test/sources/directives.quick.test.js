import test from 'ava';
import fc from 'fast-check';
import { scanC } from '../../runner/model/text/c-text.ts';
import { parseDirectives } from '../../runner/sources/cases/directives.ts';
import { SEEDED } from '../helpers/cases.js';

const parse = (source) => parseDirectives(source, { folder: '/', root: '/' }, ['rv64', 'O2']);
const fieldsOf = (source) => parse(source).directives.map(({ fields }) => fields);

test('a directive is read however its comment is written', (t) => {
  const spellings = [
    '// kit: timeout 30s',
    '//kit:timeout 30s\r\n',
    '\t/// KIT : Timeout  30S  ',
    '// kit: timeout: 30s',
    '// kit: timeout=30',
    '/* kit: timeout 30s */',
    '/*\r\n * kit: timeout 30s\r\n */',
    "int n = 1'000; char c = '\"'; // kit [ rv64 ] : timeout 30s",
  ];
  for (const source of spellings) t.deepEqual(fieldsOf(source), [{ timeoutMs: 30_000 }], source);
});

test('strings and prose hold no directives', (t) => {
  const sources = [
    'char *s = "// kit: skip";',
    'auto s = R"(\n// kit: skip\n)";',
    '// kit-rt: a runner',
    '// the kit: skip',
    '// // kit: skip',
    '/* // kit: skip */',
    '/*\n// kit: skip\n*/',
  ];
  for (const source of sources)
    t.deepEqual(parse(source), { directives: [], errors: [], warnings: [] }, source);
});

test('a comment that is nearly a directive is not obeyed, and a warning corrects it', (t) => {
  const meant = {
    '// kit-rt: cflags -DX': 'kit: cflags -DX',
    '// kit skip': 'kit: skip',
    '/* kitrt[rv64]: xfail why */': 'kit[rv64]: xfail why',
  };
  for (const [source, spelling] of Object.entries(meant)) {
    const { directives, warnings } = parse(source);
    t.deepEqual(directives, []);
    t.true(warnings[0].message.includes(`"${spelling}"`), source);
  }
});

test('each mistake has its line and its fix', (t) => {
  const mistakes = {
    'kit: timout 3': /unknown directive "timout". Did you mean "timeout"/,
    'kit[rv46]: skip': /unknown selector "rv46". Did you mean "rv64"/,
    'kit[rv64+]: skip': /empty term/,
    'kit[rv64: skip': /not a directive/,
    'kit: exit': /needs a value/,
    'kit: exit 4294967338': /fits an int/,
    'kit: signal SIGSEV': /Did you mean "SIGSEGV"/,
    'kit: build-error (': /Invalid regular expression/,
    'kit: env PATH': /NAME=value/,
    'kit: args "open': /quotes/,
    'kit: sources gone.c': /no file gone.c/,
    'kit: stdin gone.txt': /neither a file/,
    'kit: constructor': /unknown directive/,
  };
  for (const [text, pattern] of Object.entries(mistakes)) {
    const [error] = parse(`\n\n// ${text}`).errors;
    t.is(error.line, 3, text);
    t.regex(error.message, pattern);
  }
});

const pieces = [
  '// kit',
  '/*',
  '*/',
  '"',
  "'",
  '\\',
  '\n',
  '\r',
  ':',
  '[',
  ']',
  '!',
  '+',
  ' skip ',
  ' env ',
  ' stdin ',
  'R"(',
  '\0',
  'é',
  '😀',
];
const noise = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((all) => all.join(''));

test('any text parses to directives or errors, and blanking moves no line', (t) => {
  fc.assert(
    fc.property(noise, (source) => {
      t.notThrows(() => parse(source));
      const lengths = (text) => text.split('\n').map((line) => line.length);
      t.deepEqual(lengths(scanC(source).code), lengths(source));
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});
