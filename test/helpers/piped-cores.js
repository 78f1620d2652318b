// Loaded with `--import`, this makes a Node program read the core pattern of GitHub's runners. The
// real setting belongs to the whole kernel, so no test may change it.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { readFileSync } = fs;
fs.readFileSync = (file, ...rest) =>
  file === '/proc/sys/kernel/core_pattern'
    ? '|/usr/lib/systemd/systemd-coredump %P %u %g %s %t %c %h\n'
    : readFileSync(file, ...rest);
syncBuiltinESMExports();
