import { judge } from '../oracles/cards.ts';

export const items = (page) => page.getByRole('group', { name: 'Items on the table' }).getByRole('button');

/** The rules, applied to what a screen reader is told, once the card may be answered. */
export async function rightItem(page) {
  await page.locator('.items button:not([aria-disabled="true"])').first().waitFor();
  const [card, ...table] = await page
    .locator('.open-card img, .items img')
    .evaluateAll((images) => images.map((image) => image.alt));
  const attributes = (label) => label.split(' ');
  return judge(table.map(attributes), card.replace('Card: ', '').split(', ').map(attributes)).answer;
}

/** Clicks the right item, or the one `off` places after it. */
export async function grab(page, off = 0) {
  const position = (await rightItem(page)) + off;
  await items(page)
    .nth(position % (await items(page).count()))
    .click();
}
