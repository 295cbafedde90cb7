import { expect, it } from 'vitest';
import {
  button,
  describeInBrowser,
  downloadFrom,
  eventually,
  faultsOf,
  field,
  region,
  useBrowser,
} from '../support/browser.ts';
import { useService } from '../support/service.ts';

describeInBrowser('Cards in a browser', () => {
  const service = useService();
  const open = useBrowser();

  const score = (page) => page.getByRole('status', { name: 'Score' }).textContent();
  const items = (page) => page.getByRole('group', { name: 'Items on the table' }).getByRole('button');

  /** The rules, applied to what a screen reader is told. */
  async function rightItem(page) {
    const card = await page.locator('.open-card img').getAttribute('alt');
    const objects = card
      .replace('Card: ', '')
      .split(', ')
      .map((object) => object.split(' '));
    const labels = await items(page)
      .locator('img')
      .evaluateAll((images) => images.map((image) => image.alt));
    const table = labels.map((label) => label.split(' '));
    const shown = table.findIndex((item) =>
      objects.some((object) => item.every((part) => object.includes(part))),
    );
    return shown >= 0
      ? shown
      : table.findIndex((item) => item.every((part) => !objects.flat().includes(part)));
  }

  async function tabTo(page, text) {
    for (let presses = 0; presses < 30; presses++) {
      await page.keyboard.press('Tab');
      if (await page.evaluate((wanted) => document.activeElement.textContent === wanted, text)) return;
    }
    throw new Error(`Tab does not reach "${text}"`);
  }

  it('is played by keyboard alone, from the first page to the score', async () => {
    const page = await open(service.url);
    await tabTo(page, 'Cards');
    await page.keyboard.press('Enter');
    await tabTo(page, 'Start the game');
    await page.keyboard.press('Enter');
    expect(await page.getByRole('progressbar', { name: 'Time left' }).getAttribute('max')).toBe('100000');

    await page.keyboard.press(String(1 + (await rightItem(page))));
    await eventually(() => score(page)).toBe('1');
    for (let steps = await rightItem(page); steps > 0; steps--) await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Enter');
    await eventually(() => score(page)).toBe('2');
    const missed = await rightItem(page);
    const label = await items(page).nth(missed).locator('img').getAttribute('alt');
    await page.keyboard.press(missed === 0 ? '2' : '1');
    await eventually(() => score(page)).toBe('1');
    expect(await page.locator('.feedback.wrong img').getAttribute('alt')).toBe(label);

    await tabTo(page, 'Stop');
    await page.keyboard.press('Enter');
    expect(await region(page, 'Game stopped').textContent()).toMatch(/1 point.*Right2Wrong1/);
  });

  it('is played by touch and by mouse in the text theme', async () => {
    const page = await open(`${service.url}/#/cards`, { hasTouch: true });
    await field(page, 'Objects (n)').selectOption('3');
    await field(page, 'Categories (k)').selectOption('3');
    await field(page, 'Theme').selectOption('text');
    await button(page, 'Start the game').tap();
    await items(page)
      .nth(await rightItem(page))
      .tap();
    await eventually(() => score(page)).toBe('1');
    await items(page)
      .nth(await rightItem(page))
      .click();
    await eventually(() => score(page)).toBe('2');
  });

  it('ends when the time is up, and refuses a size that the theme lacks', async () => {
    const page = await open(`${service.url}/#/cards`, { refusals: [422] });
    await field(page, 'Seconds').fill('1');
    await button(page, 'Start the game').click();
    await region(page, 'Time is up').getByText('0 points').waitFor();
    await field(page, 'Objects (n)').selectOption('10');
    await button(page, 'Play again').click();
    await eventually(() => faultsOf(field(page, 'Theme'))).toContain('shapes');
  });

  it('tabulates the counts, with every digit on request', async () => {
    const page = await open(`${service.url}/#/cards/counts`, { refusals: [400] });
    await button(page, '907,200').click();
    expect(await region(page, 'n = 3, k = 3').locator('dd').allTextContents()).toEqual([
      '302,400',
      '604,800',
      '907,200',
    ]);

    await field(page, 'Largest n').fill('30');
    await field(page, 'Largest k').fill('30');
    const cells = page.locator('.counts button');
    await eventually(() => cells.count()).toBe(900);
    await cells.last().click();
    const { total } = (await service.api.get('/cards/count?n=30&k=30')).body;
    expect(await cells.last().locator('sup').textContent()).toBe(String(total.length - 1));
    expect((await page.locator('dd').last().textContent()).replaceAll(',', '')).toBe(total);

    await field(page, 'Largest n').fill('31');
    await eventually(() => faultsOf(field(page, 'Largest n'))).toBe('Largest n must be at most 30, not 31.');
  });

  it('previews a deck page by page, and downloads the same deck as a PDF', async () => {
    const page = await open(`${service.url}/#/cards/deck`, { refusals: [422] });
    const previewed = async () =>
      decodeURIComponent((await page.locator('.sheet img').getAttribute('src')).split(',')[1]);
    const seed = await field(page, 'Seed').getAttribute('placeholder');
    await button(page, 'Next page').click();
    const second = await fetch(
      `${service.url}/cards/deck?n=2&k=2&theme=shapes&format=svg&page=2&seed=${seed}`,
    );
    await eventually(previewed).toBe(await second.text());
    await page.getByText(`page 2 of ${second.headers.get('x-page-count')}`).waitFor();

    const { name, bytes } = await downloadFrom(page, 'Download the PDF');
    expect(name).toBe(`deck-n2-k2-${seed}.pdf`);
    expect(bytes.subarray(0, 5).toString()).toBe('%PDF-');

    await field(page, 'Theme').selectOption('text');
    await field(page, 'Your own names').fill('<b>, dog, owl, fox, hen\nred, blue, green, white, grey\n');
    await eventually(previewed).toContain('>hen<');
    expect(await page.locator('.sheet img').evaluate((image) => image.decode().then(() => true))).toBe(true);
    await page.getByRole('textbox', { name: 'Cards' }).fill('121');
    await eventually(() => faultsOf(page.getByRole('textbox', { name: 'Cards' }))).toContain('120');
  });
});
