// Rewrites openapi/openapi.json from the built service. A test fails when the two differ.
import { writeFileSync } from 'node:fs';
import { call, withService } from '../bench/support/service.ts';

const document = await withService({}, ({ url }) => call(`${url}/openapi.json`));
writeFileSync(new URL('../openapi/openapi.json', import.meta.url), `${JSON.stringify(document, null, 2)}\n`);
