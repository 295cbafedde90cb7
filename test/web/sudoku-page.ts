import { current, eventually, region, useBrowser } from '../support/browser.ts';
import { useService } from '../support/service.ts';

export const GRID = '530070000600195000098000060800060003400803001700020006060000280000419005000080079';
/** Blind sampling does not solve this puzzle, whatever the tuning of the others. */
export const HOPELESS = { puzzles: ['ai-escargot'], algorithms: ['random'], seed: 1 };

export const idOf = (page) => page.url().split('/').at(-1);

/** The main figure of each cell of the comparison. */
export const tableRows = (page) =>
  region(page, 'Results by algorithm')
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => (cell.querySelector('b, bdi') ?? cell).textContent)),
    );

/** A service and a browser for the enclosing suite. */
export function useSudokuPage(env = {}) {
  const service = useService({ THREADS: '1', ...env });
  const open = useBrowser();
  const read = async (path) => (await service.api.get(`/sudoku/experiments/${path}`).expect(200)).body;
  const submit = async (request) =>
    (await service.api.post('/sudoku/experiments').send(request).expect(202)).body.id;
  const visit = (id, options) => open(`${service.url}/#/sudoku/experiments/${id}`, options);

  async function openFinished(request, options = {}) {
    const id = await submit(request);
    await eventually(async () => (await read(id)).status).toBe('completed');
    const page = await visit(id, options);
    await current(page, 'Inside a run');
    return page;
  }

  const openNew = async (request, options = {}) => visit(await submit(request), options);
  return { service, open, read, openNew, openFinished };
}
