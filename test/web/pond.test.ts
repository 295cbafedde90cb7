import { expect, it } from 'vitest';
import {
  button,
  describeInBrowser,
  eventually,
  faultsOf,
  field,
  holdReplies,
  isStale,
  region,
  useBrowser,
} from '../support/browser.ts';
import { useService } from '../support/service.ts';

describeInBrowser('Pond in a browser', () => {
  const service = useService();
  const open = useBrowser();

  const depthsIn = (page) => field(page, 'Depths, from the left');
  const column = (page, number) =>
    page.getByRole('slider', { name: `Depth of column ${number}`, exact: true });

  async function expectAnswerFor(page, depths) {
    const { body } = await service.api.post('/pond/expectation').send({ depths });
    const { numerator, denominator, basins } = body;
    await eventually(() => page.locator('.fraction').textContent()).toBe(`${numerator} over ${denominator}`);
    expect(await page.locator('.water').count()).toBe(basins.length);
  }

  it('answers one click from the first page, and follows what is typed', async () => {
    const page = await open(service.url);
    await page.getByRole('link', { name: 'Pond' }).click();
    await expectAnswerFor(page, (await depthsIn(page).inputValue()).split(' ').map(Number));

    await depthsIn(page).fill('[2, 1, 3]');
    await eventually(() => page.locator('.fraction').textContent()).toBe('13 over 9');
    expect(await page.locator('.headline').textContent()).toBe('1.4444');
    await page.getByRole('img', { name: 'Probability against' }).locator('.u-over').hover();
    expect(await page.locator('.readout').textContent()).toMatch(/Drop 2.*22\.2%.*11%/);
  });

  it('follows a dragged column, the arrow keys and the buttons', async () => {
    const page = await open(`${service.url}/#/pond`);
    await button(page, 'Smallest').click();
    const middleOf = async (number) => {
      const { x, y, width } = await column(page, number).locator('.handle').boundingBox();
      return [x + width / 2, y];
    };
    const [[, depth2], [x3, depth3]] = [await middleOf(1), await middleOf(3)];
    await page.mouse.move(x3, depth3);
    await page.mouse.down();
    await page.mouse.move(x3 - 300, depth3 + 2 * (depth3 - depth2), { steps: 4 });
    await expectAnswerFor(page, [2, 1, 5]);
    await page.mouse.up();

    await column(page, 3).focus();
    for (const key of ['ArrowLeft', 'ArrowUp', 'ArrowLeft', 'ArrowDown']) await page.keyboard.press(key);
    await button(page, 'Add a column').click();
    expect(await depthsIn(page).inputValue()).toBe('3 1 5 5');
    await expectAnswerFor(page, [3, 1, 5, 5]);
  });

  it('gives the error beside the field, and no stale answer', async () => {
    const page = await open(`${service.url}/#/pond`, { refusals: [400, 422] });
    await region(page, 'The exact answer').waitFor();
    await depthsIn(page).fill('2 <i>x</i>');
    await eventually(() => faultsOf(depthsIn(page))).toBe('Depth 2 must be a number, not "<i>x</i>".');
    expect(await page.locator('.headline, .fraction').count()).toBe(0);
    await depthsIn(page).fill('1 999999');
    await eventually(() => faultsOf(depthsIn(page))).toContain('above the limit');
    await depthsIn(page).fill('2 1 3');
    await expectAnswerFor(page, [2, 1, 3]);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  it('marks the answer as stale until the one for the new depths arrives', async () => {
    const page = await open(`${service.url}/#/pond`);
    const marks = () =>
      Promise.all(['Expected drops', 'The exact answer'].map((name) => isStale(page, name)));
    await eventually(marks).toEqual([false, false]);
    const release = await holdReplies(page, /pond\/distribution/);
    await depthsIn(page).fill('2 1 3');
    expect(await marks()).toEqual([true, true]);
    await eventually(() => page.locator('.fraction').evaluate((it) => getComputedStyle(it).opacity)).toBe(
      '0.4',
    );
    release();
    await expectAnswerFor(page, [2, 1, 3]);
    expect(await marks()).toEqual([false, false]);
  });

  it('lets 60 columns be dragged, and has the service draw more', async () => {
    const page = await open(`${service.url}/#/pond`);
    await depthsIn(page).fill(`1${' 50'.repeat(59)}`);
    await eventually(() => page.getByRole('slider').count()).toBe(60);
    await button(page, 'Add a column').click();
    await page.getByRole('img', { name: 'The pond and its basins' }).waitFor();
    await region(page, 'The exact answer')
      .getByText(/above the limit/)
      .waitFor();
  });
});
