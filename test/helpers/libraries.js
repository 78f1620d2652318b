import { execa } from 'execa';
import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';

/** Compiles `source` into the project's archive `name`. The mode `rcsT` makes a thin archive. */
export async function archive(p, name, source, { mode = 'rcs', arch = 'x86_64' } = {}) {
  const member = `${name}.o`;
  const options = { cwd: p.root };
  mkdirSync(path.dirname(p.path(name)), { recursive: true });
  await execa('clang-19', [`--target=${arch}-linux-gnu`, '-c', '-xc', '-', '-o', member], {
    ...options,
    input: source,
  });
  rmSync(p.path(name), { force: true });
  await execa('llvm-ar-19', [mode, name, member], options);
}
