import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import {
  DistributionReply,
  DistributionRequest,
  ExpectationReply,
  ExpectationRequest,
  SimulationReply,
  SimulationRequest,
} from '../../src/contracts/pond.ts';
import { drySequences, fractionOf } from '../oracles/pond-rules.ts';
import { FOUR_BASINS } from '../pond/ponds.ts';
import { describeWithSharedData, sharedFile, sharedJson } from '../support/requirements.ts';
import { useService } from '../support/service.ts';

const service = useService();
const post = (route, body) => service.api.post(`/pond/${route}`).send(body);
const answer = async (route, body) => (await post(route, body).expect(200)).body;
const postFile = (file, route = 'expectation') =>
  service.api.post(`/pond/${route}`).type('text/plain').send(file);

async function refusal(request, status) {
  return (await request.expect(status).expect('content-type', /^application\/problem\+json/)).body.detail;
}

it.each([
  ['expectation', ExpectationRequest, ExpectationReply],
  ['distribution', DistributionRequest, DistributionReply],
  ['simulation', SimulationRequest, SimulationReply],
])('gives the documented example of %s', async (route, request, reply) => {
  const body = await answer(route, request.meta().example);
  expect(body).toEqual(reply.meta().example);
  expect(reply.parse(body)).toEqual(body);
});

describe.each(['expectation', 'distribution', 'simulation', 'diagram'])('/pond/%s', (route) => {
  it.each([
    [{}, 'depths is required'],
    [{ depths: [] }, 'depths must have at least 1 item'],
    [{ depths: [1, 0] }, 'depths[1] must be at least 1'],
    [{ depths: [1.5] }, 'depths[0] must be a whole number'],
    [{ depths: '2 1 3' }, 'depths must be a list'],
    [{ depths: [1], depth: 1 }, 'depth is not a known field'],
  ])('refuses %j', async (body, cause) => {
    expect(await refusal(post(route, body), 400)).toContain(cause);
  });

  const few = route === 'simulation' ? { trials: 2 } : {};

  it('takes 10,000 columns and no more', async () => {
    await post(route, { depths: Array(10_000).fill(1), ...few }).expect(200);
    // The length alone is reported: the items are not read.
    const detail = await refusal(post(route, { depths: Array(10_001).fill(0) }), 400);
    expect(detail).toBe('depths must have at most 10,000 items, not 10,001');
  });

  it('takes a capacity of 20,000 and no more', async () => {
    await post(route, { depths: [2, 1, 20_001], ...few }).expect(200);
    expect(await refusal(post(route, { depths: [2, 1, 20_002] }), 422)).toContain(
      '20,001, above the limit of 20,000',
    );
    expect(await refusal(post(route, { depths: [2, 1, 1e15] }), 422)).toContain('999,999,999,999,999');
    expect(await refusal(post(route, { depths: [1, 9e15, 9e15] }), 422)).toContain('about 1.8e+16');
  });
});

describe('expectation', () => {
  it('agrees with the drop rules when depths repeat', async () => {
    const depths = [3, 4, 3, 2, 2, 4, 1, 3];
    expect(await answer('expectation', { depths })).toMatchObject(fractionOf(drySequences(depths), 8));
  });

  it.each([
    [['exact'], ['numerator', 'denominator']],
    [['modular'], ['modulus', 'residue']],
    [['float', 'float'], ['value']],
  ])('gives only the forms %j', async (forms, fields) => {
    const body = await answer('expectation', { depths: FOUR_BASINS, forms });
    expect(Object.keys(body)).toEqual(['basins', 'totalCapacity', 'layout', 'ridges', ...fields]);
  });

  it('leaves out the exact form above a capacity of 2,000, and refuses it when asked', async () => {
    expect(await answer('expectation', { depths: [1, 2001] })).toMatchObject({ numerator: '2001' });
    const depths = [1, 2002];
    const body = await answer('expectation', { depths });
    expect(body).toMatchObject({ value: 2002, residue: 2002, omitted: [{ form: 'exact' }] });
    expect(body.omitted[0].reason).toContain('2,001, above the limit of 2,000');
    expect(body).not.toHaveProperty('numerator');
    expect(await answer('expectation', { depths, forms: ['float'] })).not.toHaveProperty('omitted');
    expect(await refusal(post('expectation', { depths, forms: ['exact'] }), 422)).toContain('limit of 2,000');
  });

  it('refuses an unknown form, and none', async () => {
    expect(await refusal(post('expectation', { depths: [1], forms: ['real'] }), 400)).toContain(
      'exact, modular',
    );
    expect(await refusal(post('expectation', { depths: [1], forms: [] }), 400)).toContain('forms');
  });
});

describe('contest files', () => {
  const input = '\ufeff2\r\n3\r\n2 1 3\r\n2\r\n1 2\r\n';

  it.each(['utf8', 'utf16le'])('are read in %s', async (encoding) => {
    await postFile(Buffer.from(input, encoding))
      .expect('content-type', 'text/plain; charset=utf-8')
      .expect(200, 'Case #1: 444444449\nCase #2: 2\n');
  });

  it('arrive gzipped, as a form, or under any type', async () => {
    const post = () => service.api.post('/pond/expectation');
    const output = 'Case #1: 444444449\nCase #2: 2\n';
    await post().type('application/gzip').send(gzipSync(input)).expect(200, output);
    await post().attach('file', Buffer.from(input), 'in.txt').expect(200, output);
    await post().type('form').send(input).expect(200, output);
    await post()
      .type('application/gzip')
      .send(gzipSync(Buffer.alloc(2 ** 22 + 1)))
      .expect(413);
  });

  it('are refused with the case and line', async () => {
    expect(await refusal(postFile(''), 400)).toContain('empty');
    expect(await refusal(postFile('1\n2\n1 x'), 400)).toContain('Case #1, line 3');
    expect(await refusal(postFile('1\n3\n2 1 1000000000000000'), 422)).toContain('Case #1, line 3');
  });

  it('are read by no other route', async () => {
    expect(await refusal(postFile(input, 'distribution'), 415)).toContain('text/plain');
  });
});

describe('distribution', () => {
  it('has quantiles by default, and counts only on request', async () => {
    const body = await answer('distribution', { depths: FOUR_BASINS });
    expect(body.quantiles).toHaveLength(7);
    expect(body.probabilities).toHaveLength(35);
    expect(body).not.toHaveProperty('H');
  });

  it('counts up to a capacity of 2,000', async () => {
    const { S } = await answer('distribution', { depths: [1, 2001], counts: true });
    expect(S[1][2001]).toBe(String(2n ** 2001n));
    expect(await refusal(post('distribution', { depths: [1, 2002], counts: true }), 422)).toContain('2,000');
  });

  it('takes up to 100 quantiles, each between 0 and 1', async () => {
    const ask = (quantiles) => post('distribution', { depths: [1], quantiles });
    await ask(Array(100).fill(0.5)).expect(200);
    for (const wrong of [Array(101).fill(0.5), [0], [1]])
      expect(await refusal(ask(wrong), 400)).toContain('quantiles');
  });
});

describe('simulation', () => {
  it('returns the seed it drew, which repeats the estimate', async () => {
    const request = { depths: FOUR_BASINS, trials: 500 };
    const first = await answer('simulation', request);
    expect(await answer('simulation', { ...request, seed: first.seed })).toEqual(first);
    const other = await answer('simulation', { ...request, seed: (first.seed + 1) % 2 ** 32 });
    expect(other.frequencies).not.toEqual(first.frequencies);
  });

  it('limits the trials', async () => {
    const ask = (trials, depths = [1]) => post('simulation', { depths, trials });
    expect((await ask(1_000_000).expect(200)).body.frequencies).toEqual([0, 1_000_000]);
    for (const trials of [1, 1_000_001]) expect(await refusal(ask(trials), 400)).toContain('trials');
    expect(await refusal(ask(1_000_000, [1, 999]), 422)).toContain('allows 150,000 trials');
  });
});

it('draws a pond as SVG', async () => {
  const { body } = await post('diagram', { depths: FOUR_BASINS }).expect('content-type', /^image\/svg\+xml/);
  expect(body.toString()).toMatch(/^<svg xmlns=.*A pond of 16 columns in 4 basins.*<\/svg>\n$/s);
});

describeWithSharedData('reference answers', () => {
  it('a contest file, byte for byte', async () => {
    await postFile(sharedFile('pond/contest.in')).expect(200, sharedFile('pond/contest.out').toString());
  });

  it('small ponds', async () => {
    for (const { depths, ...expected } of sharedJson('pond/small.json')) {
      expect(await answer('expectation', { depths })).toMatchObject(expected);
    }
  });
});
