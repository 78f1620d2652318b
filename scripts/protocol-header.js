// Writes the C side of the protocol between kit-rt and its supervisor.
import * as protocol from '../runner/host/process/protocol.ts';

const ENUMS = {
  request: protocol.REQUESTS,
  reply: protocol.REPLIES,
  ending: protocol.ENDINGS,
  question: protocol.QUESTIONS,
  trace_entry: protocol.TRACE_ENTRIES,
  enclosure_entry: protocol.ENCLOSURE_ENTRIES,
  use_entry: protocol.USE_ENTRIES,
};

const snakeCase = (name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

function enumOf([name, members]) {
  const lines = members.map((member) => `  ${`${name}_${snakeCase(member)}`.toUpperCase()},\n`);
  return `enum ${name} {\n${lines.join('')}};\n`;
}

export function protocolHeader() {
  const fields = Object.entries(protocol.COMMAND_FIELDS).map(
    ([name, type]) => `  FIELD(${type}, ${snakeCase(name)}, "${name}")`,
  );
  return [
    '/* "npm run generate" writes this file from host/process/protocol.ts, which explains it. */',
    '#pragma once\n',
    ...Object.entries(ENUMS).map(enumOf),
    `${['#define COMMAND_FIELDS(FIELD)', ...fields].join(' \\\n')}\n`,
  ].join('\n');
}
