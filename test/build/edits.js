// Generates random edits to a small project. Each edit is plain data, so that a failing test can
// print the edits that led to the failure.
import fc from 'fast-check';
import { existsSync, rmSync, statSync, utimesSync } from 'node:fs';
import { archive } from '../helpers/libraries.js';

const CASES = ['cases/a.c', 'cases/b.c', 'cases/c.c', 'cases/sub/d.c', 'cases/sub/e.c'];
const HEADER_FOLDERS = ['cases', 'cases/sub', 'early', 'late', 'inc', 'one', 'two'];
const HEADERS = [...HEADER_FOLDERS.map((folder) => `${folder}/value.h`), 'late/extra.h'];
const LIBRARIES = ['first/libn.a', 'second/libn.a', 'second/libreal.a'];

/** The ways in which a case can get its definition of `VALUE`. */
const INCLUDES = {
  none: '#define VALUE 0',
  quoted: '#include "value.h"',
  angled: '#include <value.h>',
  linked: '#include <../inc/api.h>',
  linkTarget: '#include <../one/api.h>',
  linkedFolder: '#include <../current/value.h>',
  twice: '#include <../one/api.h>\n#include <../inc/api.h>',
  macro: '#define NAME <value.h>\n#include NAME',
  optional: '#if __has_include(<extra.h>)\n#include <extra.h>\n#else\n#define VALUE 1\n#endif',
  unused: '#ifdef NEVER\n#include NEVER\n#endif\n#define VALUE 2',
};

/** Code that causes or silences an error or warning of the front end, back end or linker. */
const FAULTS = {
  syntax: 'int broken = ;',
  missingHeader: '#include "nowhere.h"',
  assertion: '_Static_assert(0, "error: no");',
  warning: '#warning look',
  unusedVariable: 'void unused(void) { int never; }',
  silenced: '#pragma GCC diagnostic ignored "-Wunused-variable"',
  instruction: 'void bogus(void) { __asm__ volatile("bogus_insn x0"); }',
  assemblerWarning: 'void warns(void) { __asm__ volatile(".warning \\"look\\""); }',
  largeFrame: 'int large(int at) { volatile char room[4096]; return room[at]; }',
  errorAttribute: 'void no(void) __attribute__((error("no")));\nvoid calls(void) { no(); }',
  undefinedSymbol:
    'int gone(void);\n__attribute__((constructor)) void needs(void) { (void)gone(); }',
  doubledSymbol: 'int shared(void) { return 0; }',
};

const CFLAGS = [
  '-DBONUS=1',
  '-DBONUS=2',
  '-Wall',
  '-Werror',
  '-Wframe-larger-than=1000',
  '-fdiagnostics-color=always',
  '-fno-caret-diagnostics',
  '-iquote one',
  '-include forced.h',
  '@flags.rsp',
];

const LDFLAGS = [
  '-Lfirst -Lsecond -ln',
  '-Lsecond -Lfirst -ln',
  '-Wl,--library-path=first -Wl,--library-path=second -ln',
  '-Lfirst -Lsecond group.ld',
  'second/libreal.a',
];

/** Further keys of the config. `cases/reads.c` is the hosted case that they bear on. */
const KEYS = {
  none: {},
  sanitize: { sanitize: 'undefined' },
  dynamic: { link: 'dynamic' },
  args: { args: 'inputs/1' },
  skipExit: { skipExit: 2 },
  expected: { overrides: [{ match: 'cases/reads', expected: 'inputs/0' }] },
};

const READER = `// kit: hosted
// kit: data ../inputs
#include <stdio.h>
int main(int argc, char **argv) {
  FILE *file = fopen(argc > 1 ? argv[1] : "inputs/0", "r+");
  int digit = fgetc(file);
  fputs("spoilt", file);
  putchar('0');
  return (digit - '0') % 3;
}
`;

/** It reads a file of the project that neither its arguments nor its data name. */
const strayReaderOf = (folder) => `// kit: hosted
#include <stdio.h>
int main(void) { return (fgetc(fopen("${folder}/1", "r")) - '0') % 3 == 2; }
`;

const value = fc.nat(5);
const keyOf = (table) => fc.constantFrom(...Object.keys(table));
const sometimes = (arbitrary, weight) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight }, arbitrary);
const editOf = (weight, kind, fields) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true }),
});

export const anyEdit = fc.oneof(
  editOf(8, 'case', {
    file: fc.constantFrom(...CASES),
    include: keyOf(INCLUDES),
    usesLibrary: fc.boolean(),
    fault: sometimes(keyOf(FAULTS), 1),
  }),
  editOf(6, 'header', {
    file: fc.constantFrom(...HEADERS),
    value,
    fault: sometimes(keyOf(FAULTS), 6),
    keepsTime: fc.boolean(),
  }),
  editOf(2, 'remove', {
    file: fc.constantFrom(...CASES.slice(1), ...HEADERS, 'first/libn.a'),
  }),
  editOf(2, 'link', {
    file: fc.constantFrom('inc/api.h', 'current'),
    folder: fc.constantFrom('one', 'two'),
  }),
  editOf(3, 'library', { file: fc.constantFrom(...LIBRARIES), value, isThin: fc.boolean() }),
  editOf(1, 'script', {
    file: fc.constantFrom('first/libn.a', 'group.ld'),
  }),
  editOf(2, 'setting', { file: fc.constantFrom('shared.c', 'forced.h', 'flags.rsp'), value }),
  editOf(2, 'data', { file: fc.constantFrom('inputs/0', 'inputs/1'), value }),
  editOf(3, 'flags', {
    keys: keyOf(KEYS),
    cflags: fc.subarray(CFLAGS, { maxLength: 3 }),
    ldflags: fc.constantFrom(...LDFLAGS),
  }),
);

const SETTINGS = {
  'shared.c': (n) => `int shared(void) { return ${n}; }\n`,
  'forced.h': (n) => `#define FORCED ${n}\n`,
  'flags.rsp': (n) => `-DRESPONSE=${n}\n`,
};

const caseText = ({ include, usesLibrary, fault }) => `${INCLUDES[include]}
${['BONUS', 'FORCED', 'RESPONSE'].map((name) => `#ifndef ${name}\n#define ${name} 0\n#endif`).join('\n')}
int n(void), shared(void);
${FAULTS[fault] ?? ''}
int test_main(void) {
  volatile int sum = VALUE + BONUS + FORCED + RESPONSE + shared()${usesLibrary ? ' + n()' : ''};
  return sum % 3 == 2 ? sum : 42;
}
`;

const APPLY = {
  case: (p, edit) => p.write(edit.file, caseText(edit)),
  header(p, { file, value, fault, keepsTime }) {
    const before = keepsTime && existsSync(p.path(file)) && statSync(p.path(file));
    p.write(file, `#define VALUE ${value}\n${FAULTS[fault] ?? ''}\n`);
    if (before) utimesSync(p.path(file), before.atime, before.mtime);
  },
  remove: (p, { file }) => rmSync(p.path(file), { force: true }),
  link: (p, { file, folder }) => p.link(file, file === 'current' ? folder : `../${folder}/api.h`),
  library: (p, { file, value, isThin }, arch) =>
    archive(p, file, `int n(void) { return ${value}; }`, { arch, mode: isThin ? 'rcsT' : 'rcs' }),
  script: (p, { file }) => p.write(file, 'GROUP(libreal.a)\n'),
  setting: (p, { file, value }) => p.write(file, SETTINGS[file](value)),
  data: (p, { file, value }) => p.write(file, `${value}`),
  flags(p, { cflags, ldflags, keys }) {
    const config = { include: ['early', 'late'], sources: 'shared.c', cflags: cflags.join(' ') };
    p.write('kit-rt.json', JSON.stringify({ ...config, ldflags, ...KEYS[keys] }));
  },
};

/** Makes the edit in the project. Any library is built for the architecture `arch`. */
export const applyEdit = (p, edit, arch) => APPLY[edit.kind](p, edit, arch);

/** Makes a project in which every case builds. */
export async function lay(p, arch) {
  for (const folder of ['one', 'two'])
    p.write(`${folder}/api.h`, '#pragma once\n#include "value.h"\n');
  for (const folder of ['early', 'first']) p.write(`${folder}/.keep`, '');
  p.write('group.ld', 'GROUP(libn.a)\n');
  p.write('cases/reads.c', READER);
  p.write('cases/strays.c', strayReaderOf(p.path('inputs')));
  const includes = ['quoted', 'linked', 'linkTarget', 'optional', 'linkedFolder'];
  for (const edit of [
    ...['late', 'inc', 'one', 'two'].map((folder, value) => {
      return { kind: 'header', file: `${folder}/value.h`, value };
    }),
    ...['inc/api.h', 'current'].map((file) => ({ kind: 'link', file, folder: 'one' })),
    ...LIBRARIES.slice(1).map((file, value) => ({ kind: 'library', file, value })),
    ...['inputs/0', 'inputs/1'].map((file, value) => ({ kind: 'data', file, value })),
    ...Object.keys(SETTINGS).map((file) => ({ kind: 'setting', file, value: 0 })),
    ...CASES.map((file, at) => ({
      kind: 'case',
      file,
      include: includes[at],
      usesLibrary: at % 2,
    })),
    { kind: 'flags', cflags: [], ldflags: LDFLAGS[0] },
  ])
    await applyEdit(p, edit, arch);
}
