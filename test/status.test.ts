import { expect, it } from 'vitest';
import { useService } from './support/service.ts';

const service = useService();

it('answers /health', async () => {
  expect((await service.api.get('/health').expect(200)).body.status).toBe('ok');
});
