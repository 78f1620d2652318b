// Finds out which libraries a CMake project has looked for in vain.
import { isFile, readText } from '../../host/files/files.ts';
import type { FileUses } from '../../host/process/file-uses.ts';
import type { MissingPart } from '../../model/outcome.ts';
import { unique } from '../../model/collections.ts';

const LIST_NAME = 'CMakeFiles/kit-rt-not-found.txt';

/** For the toolchain file. CMake keeps this list only while it configures, so it is written out at the end. */
export const WRITES_NOT_FOUND = `if(NOT COMMAND _kit_rt_write_not_found AND NOT CMAKE_VERSION VERSION_LESS 3.19)
  function(_kit_rt_write_not_found)
    get_property(names GLOBAL PROPERTY PACKAGES_NOT_FOUND)
    file(WRITE "\${CMAKE_BINARY_DIR}/${LIST_NAME}" "\${names}")
  endfunction()
  cmake_language(DEFER DIRECTORY "\${CMAKE_SOURCE_DIR}" CALL _kit_rt_write_not_found)
endif()
`;

const textOf = (file: string): string => (isFile(file) ? readText(file) : '');

const capturesIn = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), (match) => match.slice(1).join(''));

/** Gives what the project has sought by itself, with `find_library`, `find_path` or pkg-config. */
function notFoundInCache(build: string): string[] {
  const cache = textOf(`${build}/CMakeCache.txt`);
  const has = (line: string): boolean => cache.includes(`\n${line}\n`);
  const variables = capturesIn(
    cache,
    /^\/\/Path to a (?:library|file)\.\n(\w+):\w+=\1-NOTFOUND$/gm,
  );
  const prefixes = capturesIn(cache, /^(\w+)_FOUND:INTERNAL=$/gm);
  // A find module hides its own variables, and gives its first try with pkg-config such a prefix.
  return [
    ...variables
      .filter((name) => !has(`${name}-ADVANCED:INTERNAL=1`))
      .map((name) => name.replace(/_(?:LIB|INC|HEADER|PATH|DIR)\w*$/i, '')),
    ...prefixes.filter((name) => !/^(?:_|PC_|PKG_)|_(?:PC|PKGCONF)$/i.test(name)),
  ];
}

/** Most headers that a project checks for are another system's, so only those that the host has count. */
const headersOfHostOnly = (build: string): string[] =>
  capturesIn(
    textOf(`${build}/CMakeCache.txt`),
    /^\/\/Have includes? (?:.*;)?(\S+)\n\w+:INTERNAL=$/gm,
  ).filter((name) => isFile(`/usr/include/${name}`));

export function notFoundByCMake(build: string): string[] {
  const packages = textOf(`${build}/${LIST_NAME}`)
    .split(';')
    .filter((name) => /^[^_]/.test(name));
  const isKnown = (name: string): boolean =>
    packages.some((one) => one.toLowerCase() === name.toLowerCase());
  return unique([
    ...packages,
    ...notFoundInCache(build).filter((name) => !isKnown(name)),
    ...headersOfHostOnly(build),
  ]);
}

const PACKAGE_NAMES =
  /Could NOT find ([\w.+-]+)|configuration file provided by "([^"]+)"|^--\s+(?:No package|Package) '([^']+)'.* found$/gm;

/** The last header that CMake itself has looked for, and not found anywhere. */
function lastSoughtHeader(uses: FileUses): MissingPart[] {
  let header: string | undefined;
  uses.forEach(({ command }, _, { name, wasThere }) => {
    const sought = /\/include\/(.+\.h\w*)$/.exec(name)?.[1];
    // It goes on to try the same header in folders such as `include/X11`.
    const isSame = header !== undefined && sought?.endsWith(`/${header}`);
    if (command === undefined && sought && (wasThere || !isSame))
      header = wasThere ? undefined : sought;
  });
  return header ? [{ kind: 'header', name: header }] : [];
}

/** Gives what a configure step that has failed may have lacked. */
export function missingForCMake(output: string, uses: FileUses, build: string): MissingPart[] {
  const at = output.indexOf('CMake Error');
  const error =
    /^CMake Error.*\n(?: .*\n|\n)*/.exec(output.slice(at))?.[0].replace(/\s+/g, ' ') ?? '';
  const as = (kind: MissingPart['kind'], names: string[]): MissingPart[] =>
    names.map((name) => ({ kind, name }));
  const earlier = capturesIn(output.slice(0, at), PACKAGE_NAMES);
  // The project may report by itself that an earlier search has failed.
  const mentioned = [...earlier, ...notFoundInCache(build)].filter((name) =>
    output.slice(at).toLowerCase().includes(name.toLowerCase().replace(/^lib/, '')),
  );
  return [
    ...as('dependency', capturesIn(error, PACKAGE_NAMES)),
    ...as('library', capturesIn(error, /using the following names: (?:lib)?([\w+-]+)/g)),
    ...as('header', capturesIn(error, /using the following files: ([^\s,]+)/g)),
    // This is all that `pkg_check_modules` says in its error.
    ...as(
      'dependency',
      /required package|None of the required/.test(error) ? earlier.slice(-1) : [],
    ),
    ...(/missing: [^)]*INCLUDE/.test(error) ? lastSoughtHeader(uses) : []),
    ...as('dependency', unique(mentioned)),
  ];
}
