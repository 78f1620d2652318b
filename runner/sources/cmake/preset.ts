// `--preset`. CMake itself follows the inheritance and expands the macros, and prints what comes out.
import { succeeded } from '../../host/process/child.ts';
import { UserError } from '../../model/errors.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { Project } from '../tree/project.ts';
import { requireBuildTool, type Preset } from '../tree/system.ts';

/** These would choose another generator, compiler or machine than the variant's. */
const KIT_RTS_VARIABLES =
  /^CMAKE_(?:TOOLCHAIN_FILE|GENERATOR\w*|MAKE_PROGRAM|SYSROOT\w*|SYSTEM_(?:NAME|PROCESSOR)|CROSSCOMPILING_EMULATOR|(?:C|CXX|ASM)_COMPILER\w*|AR|RANLIB|LINKER|NM|STRIP|OBJCOPY|OBJDUMP)$/;
const KIT_RTS_ENVIRONMENT =
  /^(?:CC|CXX|ASM?|AR|LD|NM|RANLIB|STRIP|PKG_CONFIG_(?:LIBDIR|SYSROOT_DIR)|CCACHE_DISABLE|NINJA_STATUS)$/;

/** CMake escapes nothing, so a value ends only where the next entry or the list does. */
const ENTRY = /^ {2}([^\s=:]+)(:\w+)?="([^]*?)"\n(?= {2}[^\s=]+="|\n*(?![^]))/gm;

export interface PresetEntry {
  name: string;
  /** Such as `:BOOL`, or empty. */
  type: string;
  value: string;
}

/** Reads what `cmake -N --preset` prints. */
export function readPresetListing(
  text: string,
): Record<'variables' | 'environment', PresetEntry[]> {
  const [variables = '', environment = ''] = text.split(/^Preset environment variables:\n/m);
  const entriesOf = (part: string): PresetEntry[] =>
    Array.from(part.matchAll(ENTRY), ([, name = '', type = '', value = '']) => ({
      name,
      type,
      value,
    }));
  return { variables: entriesOf(variables), environment: entriesOf(environment) };
}

export async function readCMakePreset(
  project: Project,
  toolRunner: ToolRunner,
  env: Record<string, string>,
): Promise<Preset> {
  const { folder, preset } = project;
  const { workspace, root, timeoutMs } = toolRunner;
  const cmake = [requireBuildTool('cmake', project), '-S', folder];
  // Newer releases print the preset only at this level.
  const listing = ['-N', '--log-level=VERBOSE', `--preset=${preset}`];
  const command = [...cmake, '-B', workspace.newPath(), '-G', 'Ninja', ...listing];
  const finished = await workspace.run(command, {
    cwd: root,
    env,
    timeoutMs,
    stdoutLimit: 2 ** 24,
  });
  if (!succeeded(finished)) {
    const said = finished.stderr
      .text()
      .replace('CMake Error:', '')
      .trim()
      .replace(/\s*\n\s*/g, ' ');
    const listed = await toolRunner.run([...cmake, '--list-presets']);
    const names = listed.stdout.text().match(/(?<=^ {2})"[^"]+"/gm);
    const fix = names
      ? `Its presets are ${names.join(', ')}`
      : 'Mend CMakePresets.json, or drop --preset';
    throw new UserError(`CMake refuses the preset "${preset}": ${said}. ${fix}.`);
  }
  const { variables, environment } = readPresetListing(finished.stdout.text());
  const hasToolchain = [...variables, ...environment].some(
    ({ name }) => name === 'CMAKE_TOOLCHAIN_FILE',
  );
  return {
    defines: variables
      .filter(({ name }) => !KIT_RTS_VARIABLES.test(name))
      .map(({ name, type, value }) => `${name}${type}=${value}`),
    env: Object.fromEntries(
      environment
        .filter(({ name }) => !KIT_RTS_VARIABLES.test(name) && !KIT_RTS_ENVIRONMENT.test(name))
        .map(({ name, value }) => [name, value]),
    ),
    warnings: hasToolchain
      ? [
          `kit-rt's toolchain file takes the place of that of the preset "${preset}". Pass what else it sets with --define.`,
        ]
      : [],
  };
}
