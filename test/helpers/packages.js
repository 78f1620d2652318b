// An apt source for the tuple arm, laid out as Debian's is, so that tests of `packages` need no network.
import { execa } from 'execa';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { llvmTools } from '../../runner/toolchain/candidates.ts';
import { addPackage, aptSourceIn } from './apt.js';
import { hosted } from './cases.js';

const TRIPLE = 'arm-linux-gnueabihf';
export const LIB = `usr/lib/${TRIPLE}`;

const tool = (name) => llvmTools(name).next().value;
const clang = (args, options) => execa(tool('clang'), [`--target=${TRIPLE}`, ...args], options);

/** Packs the system's cross C library, with the paths of a native one. */
async function addLibc(folder) {
  const { stdout: libgcc } = await clang(['-print-file-name=libgcc.a']);
  const gcc = path.dirname(libgcc);
  const copy = (from, to, isWanted) => {
    for (const name of readdirSync(from).filter((one) => isWanted.test(one)))
      cpSync(`${from}/${name}`, `${folder}/libc6-dev/${to}/${name}`, {
        recursive: true,
        dereference: true,
      });
  };
  copy(`/usr/${TRIPLE}/include`, 'usr/include', /\.h$|^(?:bits|gnu|sys|linux|asm.*)$/);
  copy(`/usr/${TRIPLE}/lib`, LIB, /\.o$|^lib(?:[cm]|c_nonshared|pthread|dl)\.(?:a|so)$/);
  copy(`/usr/${TRIPLE}/lib`, `lib/${TRIPLE}`, /^(?:ld-|lib[cm]\.so\.|libgcc_s\.so\.)/);
  copy(gcc, `usr/lib/gcc/${TRIPLE}/${path.basename(gcc)}`, /^(?:crt|libgcc)/);
  const loader = { link: `/lib/${TRIPLE}/ld-linux-armhf.so.3` };
  await addPackage(folder, 'libc6-dev', { files: { 'lib/ld-linux-armhf.so.3': loader } });
}

/** Adds a library whose `demo_version` gives the version, and whose `demo_read` follows a pointer. */
export async function addDemo(folder, version) {
  const input = `int demo_version(void) { return ${version}; }\nint demo_read(int *at) { return *at; }`;
  await clang(['-fPIC', '-c', '-xc', '-', '-o', 'demo.o'], { cwd: folder, input });
  const link = ['-shared', `--ld-path=${tool('ld.lld')}`, '-Wl,-soname,libdemo.so.1'];
  await clang([...link, 'demo.o', '-o', 'demo.so'], { cwd: folder });
  await execa(tool('llvm-ar'), ['rc', 'demo.a', 'demo.o'], { cwd: folder });
  await addPackage(folder, 'libdemo1', {
    version: `1:${version}`,
    files: { [`lib/${TRIPLE}/libdemo.so.1`]: readFileSync(`${folder}/demo.so`) },
  });
  await addPackage(folder, 'libdemo-dev', {
    version: `1:${version}`,
    depends: 'libdemo1',
    provides: 'libalias-dev',
    files: {
      'usr/include/demo/demo.h': `int demo_version(void), demo_read(int *);
        static inline int demo_twice(int n) { return 2 * n; }`,
      [`${LIB}/libdemo.a`]: readFileSync(`${folder}/demo.a`),
      [`${LIB}/libdemo.so`]: { link: `/lib/${TRIPLE}/libdemo.so.1` },
      [`${LIB}/libsharedonly.so`]: { link: 'libdemo.so' },
      [`${LIB}/pkgconfig/demo.pc`]: `prefix=/usr\nName: demo\nDescription: demo\nVersion: ${version}\nCflags: -I/usr/include/demo\nLibs: -L\${prefix}/lib/${TRIPLE} -ldemo\n`,
      [`${LIB}/cmake/Demo/DemoConfig.cmake`]: `set(DEMO_INCLUDE "/usr/include/demo")\nset(DEMO_LIBRARY /${LIB}/libdemo.so)\n`,
    },
  });
}

/** Makes the source in `folder`, and gives the variables with which apt uses it. */
export async function armSourceIn(folder) {
  await addLibc(folder);
  await addDemo(folder, 1);
  writeFileSync(
    `${folder}/Contents-armhf`,
    `usr/include/oddly-named.h      libdevel/libother-dev\n${LIB}/libodd.a  libdevel/libother-dev\n`,
  );
  return aptSourceIn(folder);
}

/** A hosted case that prints the library's version. */
export const demoCase = (head = '') =>
  hosted(
    'printf("%d", demo_twice(demo_version()) / 2);',
    `// kit: ldflags -ldemo\n${head}\n#include <demo/demo.h>`,
  );
