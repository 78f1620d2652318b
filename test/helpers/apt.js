import { execa } from 'execa';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { linkCommandsExcept, qemuFor } from './tools.js';

function write(file, content) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content, { mode: 0o755 });
}

/** Gives the variables of a system on which these commands are missing and no package is installed. */
export function systemWithout(hidden, folder) {
  write(`${folder}/dpkg-query`, '#!/bin/sh\n');
  return { PATH: linkCommandsExcept(hidden, folder) };
}

/**
 * Builds a package into the source in `folder`, in place of any of that name. `files` gives each
 * path's content, or `{ link }`. Whatever already lies in `folder/name` is packed too.
 */
export async function addPackage(folder, name, { version = '1', depends, provides, files = {} }) {
  const fields = { Package: name, Version: version, Depends: depends, Provides: provides };
  const control = `${Object.entries(fields)
    .flatMap(([key, value]) => (value ? `${key}: ${value}\n` : []))
    .join('')}Architecture: all\nMaintainer: kit-rt\nDescription: For tests\n`;
  for (const [file, content] of Object.entries({ ...files, 'DEBIAN/control': control })) {
    const target = `${folder}/${name}/${file}`;
    rmSync(target, { force: true });
    mkdirSync(path.dirname(target), { recursive: true });
    if (typeof content === 'object' && 'link' in content) symlinkSync(content.link, target);
    else write(target, content);
  }
  await execa('dpkg-deb', ['--build', '-Znone', name], { cwd: folder });
  const bytes = readFileSync(`${folder}/${name}.deb`);
  const hash = createHash('sha256').update(bytes).digest('hex');
  const entry = `${control}Filename: ./${name}.deb\nSize: ${bytes.length}\nSHA256: ${hash}\n\n`;
  write(`${folder}/${name}.entry`, entry);
  const entries = readdirSync(folder).filter((one) => one.endsWith('.entry'));
  write(`${folder}/Packages`, entries.map((one) => readFileSync(`${folder}/${one}`)).join(''));
}

/** Gives the variable with which the real apt has only the source in `folder`. */
export function aptSourceIn(folder) {
  write(`${folder}/sources.list`, `deb [trusted=yes] file:${folder} ./\n`);
  write(
    `${folder}/apt.conf`,
    `Dir::Etc::sourcelist "${folder}/sources.list";\nDir::Etc::sourceparts "-";\n`,
  );
  return { APT_CONFIG: `${folder}/apt.conf` };
}

/**
 * Makes a system that lacks only qemu, and whose real apt has one small source in `folder`. The
 * packages there are laid out as on Debian 13, and their qemu starts the host's.
 */
export async function systemWithoutQemu(folder) {
  const starter = `#!/bin/sh\nexec ${qemuFor('riscv32')} "$@"\n`;
  const packages = {
    'qemu-user': { depends: 'qemu-parts', file: 'usr/bin/qemu-riscv32', content: starter },
    'qemu-parts': { file: 'usr/share/qemu/parts' },
    'qemu-user-static': { depends: 'qemu-user', file: 'usr/lib/binfmt.d/qemu.conf' },
    'ninja-build': { file: 'usr/bin/ninja' },
    patchelf: { file: 'usr/bin/patchelf' },
  };
  for (const [name, { depends, file, content = '' }] of Object.entries(packages))
    await addPackage(folder, name, { depends, files: { [file]: content } });
  return {
    ...systemWithout(/^(qemu-|ninja$)/, `${folder}/bin`),
    ...aptSourceIn(folder),
  };
}
