import path from 'node:path';
import { packagePath } from '../../host/package.ts';
import { boardLibraryLayoutOf } from '../../model/board-libraries.ts';
import { UserError } from '../../model/errors.ts';
import type { Mode, Tuple } from '../../model/tuple.ts';
import type { ProgramParts } from '../platform.ts';
import { boardOf } from './emulator-command.ts';
import { mayStepOverGuard } from './frames.ts';
import { findBoardLibraries } from './libraries.ts';
import { processorOf } from './processors/processor.ts';

const RUNTIME = packagePath('toolchains/runtime/board');
/** The code starts a page into flash, or where flash is small, this far. A vendor's vectors fit. */
const LEAST_FIRST_PAGE = 1024;

export function boardProgramParts(tuple: Tuple, mode: Mode): ProgramParts {
  const { flash, ram, stackSize, linkerScript, startup } = boardOf(tuple);
  const { linking, pageSize } = processorOf(tuple);
  const libraries = findBoardLibraries(tuple);
  if (!libraries) {
    const { name, multilib } = boardLibraryLayoutOf(tuple);
    throw new UserError(
      `${tuple.name} needs ${name} and libgcc for ${multilib}, which were not found. Run "kit-rt setup --tuple ${tuple.name}".`,
    );
  }
  const map = Object.entries({
    flash_start: flash.start,
    flash_size: flash.size,
    ram_start: ram.start,
    ram_size: ram.size,
    stack_size: stackSize,
    first_page: Math.min(pageSize, Math.max(LEAST_FIRST_PAGE, flash.size / 64)),
  }).map(([name, value]) => [name, `0x${Math.floor(value).toString(16)}`] as const);
  return {
    runtimeFolder: RUNTIME,
    runtimeFlags: [
      '-DKIT_BOARD',
      ...(startup ? ['-DKIT_OWN_STARTUP'] : []),
      ...map.map(([name, value]) => `-DKIT_${name.toUpperCase()}=${value}`),
    ],
    compileFlags: [
      // With these the linker drops what is unused, so that a program's size says something.
      '-ffunction-sections',
      '-fdata-sections',
      ...linking.compileFlags,
      ...(mode === 'hosted' ? ['-isystem', libraries.headers] : []),
    ],
    clangFlags: [
      '-nostdlibinc',
      ...linking.clangFlags,
      ...(mayStepOverGuard(tuple) ? ['-fstack-size-section', '-fforce-dwarf-frame'] : []),
    ],
    files: startup ?? [],
    linkerScript: linkerScript ?? `${RUNTIME}/${linking.script}`,
    linkFlags: [
      '-static',
      '-nostdlib',
      // The linker does not look beside a script for the files that it includes.
      ...(linkerScript ? [`-L${path.dirname(linkerScript)}`] : []),
      '-Wl,--gc-sections,--wrap=main',
      // kit-rt stops the program at these, whether or not its own vector table is used.
      '-Wl,--undefined=__kit_fault,--undefined=__kit_call_host',
      ...map.map(([name, value]) => `-Wl,--defsym=__kit_${name}=${value}`),
    ],
    lldFlags: [
      // For AVR, clang heeds the linker's path only if it is told its kind too.
      '-fuse-ld=lld',
      '-Wl,-z,norelro',
      // A dropped function's lines would be said to lie at address 0, where a board has real code.
      ...['addr=0xffffffff', 'info=0xffffffff', 'line=0xffffffff', 'ranges=1'].map(
        (mark) => `-Wl,-z,dead-reloc-in-nonalloc=.debug_${mark}`,
      ),
    ],
    libraries: [
      '-Wl,--start-group',
      ...linking.libraries[mode],
      '-Wl,--end-group',
      ...libraries.folders.map((folder) => `-L${folder}`),
    ],
  };
}
