import { pkgConfigFolders, type CrossTools } from '../../../toolchain/cross/cross-tools.ts';

/** These variables describe the host's toolchain, or would change a build without a trace. */
const HOST_VARIABLES =
  /^(?:CC|CXX|ASM?|AR|LD|NM|RANLIB|STRIP|(?:C|CXX|CPP|LD|ASM)FLAGS|C(?:C|XX)_LD|CMAKE_\w+|PKG_CONFIG\w*|NINJA_STATUS|CLICOLOR_FORCE|(?:GNU)?MAKEFLAGS|MFLAGS|MAKE(?:LEVEL|FILES|OVERRIDES)|CONFIG_SITE|LIBS|LDLIBS|(?:CXX)?CPP)$/;

/**
 * These only describe the terminal that kit-rt was started in. Every variable is an input of a tree,
 * so with them each new terminal would have to build again.
 */
const TERMINAL_VARIABLES =
  /^(?:_|OLDPWD|SHLVL|COLUMNS|LINES|COLORTERM|WINDOW(?:ID)?|STY|TMUX(?:_PANE)?|GPG_TTY|SSH_(?:TTY|CLIENT|CONNECTION)|XDG_SESSION_ID|TERM_\w+|WT_\w+|(?:GNOME_TERMINAL|KONSOLE|KITTY|ALACRITTY|WEZTERM|VSCODE)_\w+)$/;

const LOCALE_VARIABLES = /^(?:LANG|LC_\w+)$/;

/** The environment of a project's build and tests. `toolEnv` is the one that compilers get for cases. */
export function inheritedEnvOf(
  toolEnv: Record<string, string>,
  tools: CrossTools,
): Record<string, string> {
  // A project may record its temporary folder, so it gets the user's and not the run's.
  const { TMPDIR, LC_ALL } = process.env;
  // A big-endian program cannot read the host's locale files, and `std::locale("")` would throw.
  const lacksLocales = tools.tuple.traits.includes('big-endian');
  const isInSysroot = (locale: string): boolean =>
    tools.tuple.packages !== undefined && /^C\.utf-?8$/i.test(locale);
  const kept = Object.entries({ ...toolEnv, TMPDIR, LC_ALL }).filter(
    (pair): pair is [string, string] =>
      pair[1] !== undefined &&
      !HOST_VARIABLES.test(pair[0]) &&
      !TERMINAL_VARIABLES.test(pair[0]) &&
      !(lacksLocales && LOCALE_VARIABLES.test(pair[0]) && !isInSysroot(pair[1])),
  );
  return {
    ...Object.fromEntries(kept),
    // ccache cannot see through the scripts that a tree has as its compilers.
    CCACHE_DISABLE: '1',
    ...(tools.libraryRoot && {
      PKG_CONFIG_LIBDIR: pkgConfigFolders(tools.libraryRoot, tools.tuple).join(':'),
    }),
  };
}
