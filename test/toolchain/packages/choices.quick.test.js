import test from 'ava';
import fc from 'fast-check';
import { archiveMembers } from '../../../runner/binary/archive.ts';
import { readPackageNames } from '../../../runner/config/packages.ts';
import { readPresetListing } from '../../../runner/sources/cmake/preset.ts';
import { packagesInList } from '../../../runner/toolchain/packages/find-package.ts';
import { HOST_DEBIAN_ARCH, releaseFor } from '../../../runner/toolchain/packages/releases.ts';
import { SEEDED } from '../../helpers/cases.js';

test("the host's release is taken where it has the architecture, and else the first that has", (t) => {
  for (const [arch, chosen, host, codename, isHosts] of [
    ['s390x', undefined, 'bookworm', 'bookworm', true],
    ['s390x', undefined, 'trixie', 'trixie', true],
    ['riscv64', undefined, 'bookworm', 'trixie', false],
    ['mips64el', undefined, 'trixie', 'bookworm', false],
    ['loong64', undefined, 'trixie', 'sid', false],
    ['armhf', undefined, 'noble', 'bookworm', false],
    [HOST_DEBIAN_ARCH, undefined, 'noble', 'noble', true],
    [HOST_DEBIAN_ARCH, 'trixie', 'noble', 'trixie', false],
  ])
    t.deepEqual(releaseFor(arch, chosen, host), { codename, isHosts }, `${arch} on ${host}`);
});

test('a list of packages means the same in any order, case and spacing', (t) => {
  const names = fc.uniqueArray(fc.stringMatching(/^[a-z\d][a-z\d+.-]{1,9}$/), { minLength: 1 });
  fc.assert(
    fc.property(names, fc.constantFrom(',', ' ', ', ', '\r\n'), (some, gap) => {
      const typed = [some.toReversed().join(gap).toUpperCase() + gap, some[0]];
      t.deepEqual(readPackageNames(typed), some.toSorted());
    }),
    SEEDED,
  );
});

const FILES = `/usr/include/zlib.h zlib1g-dev
/usr/include/other/zlib.h libother-dev
/usr/include/libxml2/libxml/tree.h libxml2-dev
/usr/include/x86_64-linux-gnu/sys/io.h libc6-dev
/usr/include/glib-2.0/glib.h libglib2.0-dev
/usr/include/some/config.h libsome-dev
/usr/lib/s390x-linux-gnu/libz.a zlib1g-dev
/usr/lib/s390x-linux-gnu/libxml2.so libxml2-dev
/usr/lib/s390x-linux-gnu/libc++.a libc++-dev
/usr/lib/s390x-linux-gnu/pkgconfig/libpng.pc a-fork
/usr/lib/s390x-linux-gnu/pkgconfig/libpng.pc libpng-dev
/usr/lib/s390x-linux-gnu/cmake/cmocka/cmocka-config.cmake libcmocka-dev
`;

test('a package is found by the file that a build lacks', (t) => {
  for (const [kind, name, wanted] of [
    ['header', 'zlib.h', 'zlib1g-dev'],
    ['header', 'libxml/tree.h', 'libxml2-dev'],
    ['header', 'glib.h', 'libglib2.0-dev'],
    ['header', 'sys/io.h', undefined],
    ['header', 'config.h', undefined],
    ['header', 'zlibxh', undefined],
    ['library', 'z', 'zlib1g-dev'],
    ['library', 'c++', 'libc++-dev'],
    ['dependency', 'PNG', 'libpng-dev'],
    ['dependency', 'CMocka', 'libcmocka-dev'],
    ['dependency', 'LibXml2', 'libxml2-dev'],
    ['dependency', 'ZLIB', 'zlib1g-dev'],
  ])
    t.is(packagesInList(FILES, { kind, name })[0], wanted, name);
});

test("a preset's values are read whole, with their quotes and line breaks", (t) => {
  const value = fc
    .string({ unit: fc.constantFrom(...'ab é"\\;=:$\n') })
    .filter((text) => !/"\n(?: {2}|\n*$)/.test(text));
  const entries = (type) =>
    fc.array(
      fc.record(
        { name: fc.stringMatching(/^[A-Z][\w.-]{0,6}$/), type, value },
        { noNullPrototype: true },
      ),
    );
  const part = (title, some) =>
    some.length === 0
      ? ''
      : `Preset ${title} variables:\n\n${some.map((one) => `  ${one.name}${one.type}="${one.value}"\n`).join('')}\n`;
  fc.assert(
    fc.property(
      entries(fc.constantFrom('', ':BOOL')),
      entries(fc.constant('')),
      (variables, environment) => {
        const text = part('CMake', variables) + part('environment', environment);
        t.deepEqual(readPresetListing(text), { variables, environment });
      },
    ),
    SEEDED,
  );
});

test('the members of an archive are found whatever their sizes', (t) => {
  fc.assert(
    fc.property(fc.array(fc.uint8Array({ maxLength: 9 })), (members) => {
      const parts = members.flatMap((one) => [
        Buffer.from(`${'a.o/'.padEnd(48)}${String(one.length).padEnd(10)}\`\n`),
        one,
        Buffer.alloc(one.length % 2, '\n'),
      ]);
      const found = archiveMembers(Buffer.concat([Buffer.from('!<arch>\n'), ...parts]));
      t.deepEqual(
        found.map((one) => [...one]),
        members.map((one) => [...one]),
      );
    }),
    SEEDED,
  );
});
