// `npm run generate`: writes what comes from the table of options, which is kit-rt.schema.json and
// the table in docs/config.md, and the supervisor's side of its protocol.
import { toJsonSchema } from '@valibot/to-json-schema';
import { readFileSync, writeFileSync } from 'node:fs';
import { format } from 'prettier';
import { OPTION_KEYS, shownDefaultOf, specOf } from '../runner/config/options.ts';
import { configSchema } from '../runner/config/schema.ts';
import { inRoot } from './clone.js';
import { protocolHeader } from './protocol-header.js';

const VALUES = {
  switch: '`true` or `false`',
  text: 'String',
  count: 'Number',
  amount: 'String or number',
  list: 'List',
  levels: 'List',
  words: 'Words',
  pairs: 'Pairs',
  programs: '[Programs](#programs)',
  overrides: '[Overrides](#overrides)',
};

function rowOf(key) {
  const spec = specOf(key);
  const { flag, negation, type, help, adds, isRepeated, isNotInConfig, scope } = spec;
  const flags = [flag ?? [], negation ? `--no-${flag.slice(2)}` : []].flat();
  const usual = spec.default === true ? 'on' : shownDefaultOf(spec);
  const notes = [
    help.replace(/^./, (first) => first.toUpperCase()).replace(/\S*\*\S*\w/g, '`$&`'),
    usual && `Default: ${usual}`,
    isNotInConfig && 'Not in the config',
    scope === 'abi' && 'For `abi`',
  ];
  const cells = [
    `\`${key}\``,
    flags.map((one) => `\`${one}\``).join(', '),
    VALUES[type],
    notes.filter(Boolean).join('. '),
    [adds && 'adds', isRepeated && 'repeated'].filter(Boolean).join(', '),
  ];
  return `| ${cells.join(' | ')} |`;
}

/** Gives the text that each file should have, by its path from the root. */
export async function generatedFiles() {
  const table = [
    '| Key | Flag | Value | Meaning | Notes |',
    '|-|-|-|-|-|',
    ...OPTION_KEYS.map(rowOf),
  ];
  const filepath = inRoot('docs/config.md');
  const page = readFileSync(filepath, 'utf8').replace(
    /^\| Key +\| Flag.*\n(?:\|.*\n)*/m,
    () => `${table.join('\n')}\n`,
  );
  const schema = { title: 'kit-rt.json', ...toJsonSchema(configSchema) };
  return {
    'kit-rt.schema.json': `${JSON.stringify(schema, null, 2)}\n`,
    'runner/supervisor/protocol.h': protocolHeader(),
    'docs/config.md': await format(page, { filepath }),
  };
}

if (process.argv[1] === import.meta.filename)
  for (const [name, text] of Object.entries(await generatedFiles()))
    writeFileSync(inRoot(name), text);
