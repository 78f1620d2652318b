// Writes kit-rt.schema.json from the config's schema. Run it with `node --import=tsx`.
import { toJsonSchema } from '@valibot/to-json-schema';
import { writeFileSync } from 'node:fs';
import { configSchema } from '../runner/config/schema.ts';

const schema = { title: 'kit-rt.json', ...toJsonSchema(configSchema) };
writeFileSync(
  new URL('../kit-rt.schema.json', import.meta.url),
  `${JSON.stringify(schema, null, 2)}\n`,
);
