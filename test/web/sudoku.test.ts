import { expect, it } from 'vitest';
import {
  button,
  current,
  describeInBrowser,
  downloadFrom,
  eventually,
  faultsOf,
  field,
  finished,
  holdReplies,
  isStale,
  region,
  useBrowser,
} from '../support/browser.ts';
import { useService } from '../support/service.ts';

const GRID = '530070000600195000098000060800060003400803001700020006060000280000419005000080079';
const SOLUTION = '534678912672195348198342567859761423426853791713924856961537284287419635345286179';
const MARKUP = '<img src=x onerror=alert(1)><b>hi</b>';
/** Blind sampling does not solve this puzzle, whatever the tuning of the others. */
const HOPELESS = { puzzles: ['ai-escargot'], algorithms: ['random'], seed: 1 };

describeInBrowser('Sudoku in a browser', () => {
  const service = useService();
  const open = useBrowser();

  const read = async (path) => (await service.api.get(`/sudoku/experiments/${path}`).expect(200)).body;
  const idOf = (page) => page.url().split('/').at(-1);
  const algorithm = (page, number) => page.getByRole('group', { name: `Algorithm ${number}`, exact: true });
  const tableRows = (page) =>
    region(page, 'Results by algorithm')
      .locator('tbody tr')
      .evaluateAll((rows) =>
        rows.map((row) => [...row.children].map((cell) => (cell.querySelector('b') ?? cell).textContent)),
      );
  const boardOf = async (page) => (await page.locator('.board td').allTextContents()).join('');

  async function openNew(request, options = {}) {
    const { body } = await service.api.post('/sudoku/experiments').send(request).expect(202);
    return open(`${service.url}/#/sudoku/experiments/${body.id}`, options);
  }

  async function openFinished(request) {
    const page = await openNew(request);
    await finished(page);
    await page.reload();
    await current(page, 'Inside a run');
    return page;
  }

  it('goes from one click to the figures of the report, which survive a reload and are listed', async () => {
    const page = await open(service.url);
    await button(page, /^Four algorithms/).click();
    await finished(page);
    const { overall } = await read(`${idOf(page)}/report`);
    const anyText = expect.any(String);
    const expected = overall.algorithms.map(({ algorithm, solutionRate, ert, best: { metrics } }) => [
      algorithm,
      `${Math.round(100 * solutionRate)}%`,
      ert === null ? '–' : Math.round(ert).toLocaleString('en-US'),
      anyText,
      metrics.penalty.toLocaleString('en-US'),
      `${metrics.validGroups}/27`,
      `${metrics.duplicateExcess}`,
      `${metrics.worstGroup}`,
      anyText,
    ]);
    expect(expected).toHaveLength(4);
    await eventually(() => tableRows(page)).toEqual(expected);
    await page.reload();
    await eventually(() => tableRows(page)).toEqual(expected);

    await page
      .getByRole('img', { name: 'Share of runs solved against evaluations' })
      .locator('.u-over')
      .hover();
    await eventually(() => page.locator('.readout p').count()).toBe(4);
    await region(page, 'Across 3 puzzles').waitFor();

    const address = page.url();
    await page.getByRole('link', { name: 'All experiments' }).click();
    await region(page, 'Past experiments').getByRole('link', { name: 'Four algorithms' }).click();
    expect(page.url()).toBe(address);
  });

  it.each([/^1, 2, 6 and 9/, /^Harder/])('offers the preset %s, which the service accepts', async (name) => {
    const page = await open(service.url);
    await button(page, name).click();
    await page.waitForURL(/experiments/);
    expect((await read(idOf(page))).request.name).toMatch(name);
    await service.api.post(`/sudoku/experiments/${idOf(page)}/cancel`);
  });

  it('sends a typed grid and only the parameters that were changed, and shows markup as text', async () => {
    const page = await open(service.url);
    await field(page, 'Your own grid').fill(GRID.replaceAll('0', '.').replace(/.{9}/g, '$&\n'));
    await field(algorithm(page, 1), 'Label').fill(MARKUP);
    await algorithm(page, 1).getByText('Parameters').click();
    await field(algorithm(page, 1), 'Archive size').fill('7');
    await field(algorithm(page, 3), 'Algorithm').selectOption('ehbsa');
    await button(page, 'Remove algorithm 4').click();
    await field(page, 'Budget').fill('1,000');
    await field(page, 'Name').fill(MARKUP);
    const [sent] = await Promise.all([
      page.waitForRequest((request) => request.method() === 'POST'),
      button(page, 'Start the experiment').click(),
    ]);
    expect(sent.postDataJSON().algorithms.map(({ params }) => params)).toEqual([{ archiveSize: 7 }, {}, {}]);

    await finished(page);
    const { request } = await read(idOf(page));
    expect(request).toMatchObject({ puzzles: [GRID], budget: 1000 });
    await eventually(async () => (await tableRows(page)).map(([label]) => label)).toEqual([
      MARKUP,
      'ehbsa',
      'ehbsa 2',
    ]);
    expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(MARKUP);
    expect(await page.locator('main img').count()).toBe(0);

    await page.reload();
    await button(page, 'Edit a copy').click();
    await region(page, 'Past experiments').getByRole('link', { name: MARKUP }).waitFor();
    await button(page, 'Start the experiment').click();
    await page.waitForURL(/experiments/);
    expect((await read(idOf(page))).request).toEqual(request);
  });

  it("puts each of the service's errors beside its field, opening folded parameters", async () => {
    const page = await open(service.url, { refusals: [400, 422] });
    const start = () => button(page, 'Start the experiment').click();
    const size = field(algorithm(page, 2), 'Archive size');
    await algorithm(page, 2).getByText('Parameters').click();
    await size.fill('0');
    await algorithm(page, 2).getByText('Parameters').click();
    await field(page, 'Runs').fill('many');
    await start();
    await eventually(() => faultsOf(size)).toBe('algorithms[1].params.archiveSize must be at least 1, not 0');
    expect(await size.evaluate((input) => input === document.activeElement)).toBe(true);
    expect(await faultsOf(field(page, 'Runs'))).toBe('runs must be a number, not "many"');
    expect(await page.getByRole('alert').count()).toBe(2);

    await size.fill('');
    await field(page, 'Runs').fill('');
    await field(page, 'Your own grid').fill(`55${GRID.slice(2)}`);
    await start();
    await eventually(() => faultsOf(field(page, 'Your own grid'))).toContain('puzzles[0] has clashing clues');

    await field(algorithm(page, 1), 'Algorithm').selectOption('annealing');
    await field(algorithm(page, 1), 'Objective').selectOption('row-column');
    await start();
    await eventually(() => faultsOf(field(algorithm(page, 1), 'Objective'))).toContain(
      'cannot use row-column',
    );
    expect(await page.getByRole('alert').count()).toBe(1);
  });

  it('runs an uploaded file, after saying what is wrong with a broken one', async () => {
    const page = await open(service.url, { refusals: [400] });
    const upload = (text) =>
      field(page, 'Puzzle file').setInputFiles({
        name: 'mine.csv',
        mimeType: 'text/csv',
        buffer: Buffer.from(text),
      });
    await upload(`${GRID}\n${GRID.slice(1)}\n`);
    await eventually(() => page.getByRole('alert').textContent()).toMatch(/line 2/i);
    await upload(`puzzle,rating\n${GRID},1\n${[...GRID].reverse().join('')},2\n`);
    await field(page, 'Rating from').fill('1.5');
    await field(page, 'Budget').fill('500');
    await button(page, 'Start the experiment').click();
    await finished(page);
    const { puzzles } = await read(`${idOf(page)}/report`);
    expect(puzzles.map(({ rating }) => rating)).toEqual([2]);
  });

  it('shows progress and the time left, cancels, and deletes', async () => {
    const page = await openNew({ ...HOPELESS, budget: 20_000, runs: 100_000 });
    // A stream that ends early, as when a proxy restarts, must be taken up again.
    await page.route('**/events', (route) => route.fulfill({ body: '' }), { times: 1 });
    await page.reload();
    await page.getByText(/of 100,000 trials · about .+ left/).waitFor();
    expect(await page.getByRole('progressbar').evaluate((bar) => bar.value)).toBeGreaterThan(0);
    await region(page, 'Comparison').waitFor();
    await button(page, 'Cancel').click();
    await page.getByText(/^Cancelled after/).waitFor();
    const id = idOf(page);
    expect((await read(id)).status).toBe('cancelled');

    // A read that is still under way would be refused after the deletion.
    await page.reload();
    await current(page, 'Inside a run');
    page.once('dialog', (dialog) => dialog.accept());
    await button(page, 'Delete').click();
    await region(page, 'Past experiments').waitFor();
    await service.api.get(`/sudoku/experiments/${id}`).expect(404);
  });

  it('says so when an address names no experiment', async () => {
    const page = await open(`${service.url}/#/sudoku/experiments/gone`, { refusals: [404] });
    const { detail } = (await service.api.get('/sudoku/experiments/gone')).body;
    await page.getByRole('alert').getByText(detail).waitFor();
  });

  it('marks the clues and exactly the conflicts, and draws each archive', async () => {
    const objectives = ['row-column', 'digit-conflicts'];
    const algorithms = objectives.map((objective) => ({ name: 'random', label: objective, objective }));
    const page = await openFinished({ ...HOPELESS, algorithms, budget: 300, runs: 2 });
    await field(page, 'Algorithm').selectOption('row-column');
    const trial = await read(`${idOf(page)}/trials/0`);
    await current(page, 'Inside a run');
    expect(await boardOf(page)).toBe(trial.grid);
    const marks = await page.locator('.board td').evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
    // Under the block encoding a box is always valid, so only lines can clash.
    const onOneLine = (a, b) => a % 9 === b % 9 || Math.floor(a / 9) === Math.floor(b / 9);
    const digits = [...trial.grid];
    expect(marks.map((mark) => mark.includes('conflict'))).toEqual(
      digits.map((digit, a) => digits.some((other, b) => a !== b && digit === other && onOneLine(a, b))),
    );
    expect(marks.map((mark) => mark.includes('clue'))).toEqual(
      [...trial.clues].map((digit) => digit !== '0'),
    );
    expect(await page.getByRole('img', { name: 'Scatter plot' }).locator('circle').count()).toBe(
      trial.archive.length,
    );

    await field(page, 'Algorithm').selectOption('digit-conflicts');
    await page.getByRole('img', { name: 'Parallel coordinates' }).waitFor();
    await button(page, 'Next run').click();
    const { grid, archive } = await read(`${idOf(page)}/trials/3`);
    await current(page, 'Inside a run');
    expect(await boardOf(page)).toBe(grid);
    expect(await page.locator('polyline:not(.selected)').count()).toBe(archive.length);
    await page.locator('polyline').first().dispatchEvent('pointerdown');
    await button(page, 'Next board').click();
    await eventually(() => boardOf(page)).toBe(archive[1].grid);
  });

  it('marks the panels that still show the run or puzzle chosen before', async () => {
    const algorithms = ['annealing', { name: 'random', objective: 'row-column' }];
    const puzzles = ['sato-1', 'sato-106', 'ai-escargot'];
    const page = await openFinished({ puzzles, algorithms, budget: 10, runs: 2, seed: 1 });
    const ofOnePuzzle = ['Is the difference real?', 'Inside a run'];
    const panels = ['Comparison', 'Progress of the search', 'Archives', ...ofOnePuzzle];
    async function expectStale(names, pattern, choose) {
      const release = await holdReplies(page, pattern);
      await choose();
      for (const name of panels) expect(await isStale(page, name), name).toBe(names.includes(name));
      release();
      for (const name of panels) await current(page, name);
    }
    const puzzleIn = (name) => field(region(page, name), 'Puzzle');
    await expectStale(['Inside a run'], /trials\/\d+$/, () => button(page, 'Next run').click());
    await expectStale(ofOnePuzzle, /report.*cursor=1/, () => puzzleIn('Inside a run').selectOption('1'));
    await expectStale(panels, /report.*cursor=2/, () => puzzleIn('Comparison').selectOption('2'));
  });

  it('opens on an unsolved run when there is an archive, and steps through the others', async () => {
    // Three blanks have six orders, so three blind tries solve some of the runs and not all.
    const puzzles = [`000${SOLUTION.slice(3)}`];
    const algorithms = [
      { name: 'random', objective: 'row-column' },
      { name: 'random', label: 'scalar' },
    ];
    const page = await openFinished({ puzzles, algorithms, budget: 3, runs: 40, seed: 1 });
    const { items } = await read(`${idOf(page)}/trials`);
    const unsolved = items.find(({ solved }) => !solved);
    expect(items.some(({ solved }) => solved)).toBe(true);
    expect(await field(page, 'Run').inputValue()).toBe(String(unsolved.index));
    await field(page, 'Run').selectOption('20');
    await button(page, 'Previous run').click();
    await page.getByText('Best board of run 20').waitFor();
    expect(await boardOf(page)).toBe(items[19].grid);

    await field(page, 'Algorithm').selectOption('scalar');
    const { best } = (await read(idOf(page))).summary[1];
    await page.getByText(`Best board of run ${best.run}`, { exact: true }).waitFor();
    await button(page, 'Next run').click();
    await page.getByText(`Best board of run ${best.run + 1}`, { exact: true }).waitFor();
  });

  it('words the tests, and exports what the API exports', async () => {
    const algorithms = ['random', 'annealing', 'ant-colony'];
    const page = await openFinished({ ...HOPELESS, algorithms, budget: 2000 });
    const [{ pairwise }] = (await read(`${idOf(page)}/report`)).puzzles;
    const { better } = pairwise[0];
    const verdicts = await page.locator('.verdicts li > span').allTextContents();
    expect(verdicts[0]).toMatch(better ? `${better} beats ` : 'No clear difference');
    expect(verdicts.filter((verdict) => verdict.endsWith('count evaluations differently'))).toHaveLength(2);

    const { name, bytes } = await downloadFrom(page, 'CSV');
    expect(name).toBe(`experiment-${idOf(page).slice(0, 8)}.csv`);
    expect(bytes.toString()).toBe((await service.api.get(`/sudoku/experiments/${idOf(page)}/export`)).text);
  });

  it('ranks no algorithms that count evaluations differently', async () => {
    const puzzles = ['controlled-30', 'controlled-42'];
    const page = await openFinished({ puzzles, algorithms: ['random', 'ant-colony'], budget: 50, seed: 1 });
    await region(page, 'Across 2 puzzles')
      .getByText(/^No ranking/)
      .waitFor();
    expect(await page.getByText('Mean rank').count()).toBe(0);
  });

  it.each([
    [['controlled-18', 'sato-106'], ['30/30', '30/30'], 1],
    [['sato-106', 'controlled-18'], [expect.stringMatching(/^[1-9]/)], 0],
  ])('compares a cancelled experiment on %j only by what is fair', async (puzzles, solved, notes) => {
    // Blind sampling never finishes sato-106.
    const page = await openNew({
      puzzles,
      algorithms: ['annealing', 'random'],
      budget: 1e9,
      runs: 30,
      seed: 1,
    });
    const before = 30 * puzzles.indexOf('sato-106');
    await eventually(async () => {
      const [annealing, random] = (await read(idOf(page))).summary;
      return annealing.runs > before && random.runs === before;
    }).toBe(true);
    await button(page, 'Cancel').click();
    await page.getByText(/^Cancelled after/).waitFor();
    await page.reload();
    await current(page, 'Inside a run');
    const comparison = region(page, 'Comparison');
    expect((await region(page, 'Results by algorithm').textContent()).match(/\d+\/\d+(?= \()/g)).toEqual(
      solved,
    );
    expect(await comparison.getByText('has finished: 30 runs of each, on 1 puzzle.').count()).toBe(notes);
  });

  it('stays small with the most algorithms', async () => {
    const algorithms = Array.from({ length: 64 }, (_, i) => ({ name: 'random', label: `r${i}` }));
    const page = await openFinished({ ...HOPELESS, algorithms, budget: 1, runs: 1 });
    expect(await tableRows(page)).toHaveLength(64);
    expect(await page.locator('.legend :checked').count()).toBe(8);
    expect(await page.locator('.verdicts li').count()).toBe(10);
  });

  it('reaches any of many puzzles by number', async () => {
    const puzzles = Array.from({ length: 101 }, (_, i) => (i === 49 ? GRID : 'ai-escargot'));
    const page = await openFinished({ ...HOPELESS, puzzles, budget: 1, runs: 1 });
    const number = field(region(page, 'Inside a run'), 'Puzzle, of 101');
    await number.fill('50');
    await number.press('Enter');
    await eventually(async () => (await page.locator('.board .clue').allTextContents()).join('')).toBe(
      GRID.replaceAll('0', ''),
    );
  });
});
