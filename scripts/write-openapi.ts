import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { openApi } from './openapi.ts';

const filepath = 'docs/openapi.json';
writeFileSync(
  filepath,
  await format(JSON.stringify(openApi()), { ...(await resolveConfig(filepath)), filepath }),
);
