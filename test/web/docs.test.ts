import { expect, it } from 'vitest';
import { button, describeInBrowser, useBrowser } from '../support/browser.ts';
import { useService } from '../support/service.ts';

describeInBrowser('"Try it out" in /docs', () => {
  const service = useService();
  const open = useBrowser();

  it('downloads a PDF whole', async () => {
    const deck = { n: 2, k: 2, theme: 'things', format: 'pdf', seed: 7 };
    const page = await open(`${service.url}/docs/`);
    const operation = page.locator('#operations-cards-makeDeck');
    await operation.locator('.opblock-summary-control').click();
    await button(operation, 'Try it out').click();
    await operation.locator('textarea').fill(JSON.stringify(deck));
    await button(operation, 'Execute').click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      operation
        .locator('.live-responses-table')
        .getByText(/^Download/)
        .click(),
    ]);
    const { body } = await service.api.post('/cards/deck').send(deck).responseType('blob');
    expect(Buffer.concat(await (await download.createReadStream()).toArray()).equals(body)).toBe(true);
    expect(download.suggestedFilename()).toBe('deck-n2-k2-7.pdf');
  });
});
