import { execa } from 'execa';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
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
  const entries = Object.entries(packages).map(async ([name, { depends, file, content = '' }]) => {
    const control = `Package: ${name}\nVersion: 1\nArchitecture: all\nMaintainer: kit-rt\nDescription: For tests\n${depends ? `Depends: ${depends}\n` : ''}`;
    write(`${folder}/${name}/DEBIAN/control`, control);
    write(`${folder}/${name}/${file}`, content);
    await execa('dpkg-deb', ['--build', '-Znone', name], { cwd: folder });
    const bytes = readFileSync(`${folder}/${name}.deb`);
    const hash = createHash('sha256').update(bytes).digest('hex');
    return `${control}Filename: ./${name}.deb\nSize: ${bytes.length}\nSHA256: ${hash}\n`;
  });
  write(`${folder}/Packages`, (await Promise.all(entries)).join('\n'));
  write(`${folder}/sources.list`, `deb [trusted=yes] file:${folder} ./\n`);
  write(
    `${folder}/apt.conf`,
    `Dir::Etc::sourcelist "${folder}/sources.list";\nDir::Etc::sourceparts "-";\n`,
  );
  return {
    ...systemWithout(/^(qemu-|ninja$)/, `${folder}/bin`),
    APT_CONFIG: `${folder}/apt.conf`,
  };
}
