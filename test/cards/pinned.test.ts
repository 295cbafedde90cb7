import { expect, it } from 'vitest';
import { useService } from '../support/service.ts';
import { seededDigests } from './pinned.ts';
import RELEASE_1 from './release-1-cards.json' with { type: 'json' };

const service = useService();

it("gives release 1's cards, pictures and turns for its seeds", async () => {
  expect(await seededDigests(service.url)).toEqual(RELEASE_1);
});
