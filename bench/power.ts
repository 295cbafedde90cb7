// What the algorithms solve with their default parameters. These figures do not depend on the machine.
import { grouped } from '../src/text/wording.ts';
import { checkedTrials, HARD_PUZZLES, puzzlesIn, runExperiment } from './support/lab.ts';
import { bankFiles, printTable, reference } from './support/measure.ts';
import { withService } from './support/service.ts';

const POPULATION_ALGORITHMS = ['nb-coin', 'nhbsa', 'ga-ox', 'ehbsa'];

export async function run(): Promise<void> {
  await withService({}, async ({ url }) => {
    const rows: string[][] = [];
    const measure = async (title: string, request: object): Promise<void> => {
      const experiment = await runExperiment(url, request);
      await checkedTrials(url, experiment);
      for (const { algorithm, solved, runs, ert } of experiment.summary) {
        const shown = ert === null ? '–' : grouped(Math.round(ert));
        rows.push([
          `\`${algorithm}\``,
          title,
          grouped(experiment.request.budget),
          `${grouped(solved)}/${grouped(runs)}`,
          shown,
        ]);
      }
    };
    for (const id of ['sato-1', 'sato-11'])
      await measure(id, { puzzles: [id], algorithms: POPULATION_ALGORITHMS, runs: 30 });
    await measure('controlled-18, `token`', {
      puzzles: ['controlled-18'],
      algorithms: POPULATION_ALGORITHMS,
      encoding: 'token',
      runs: 30,
    });
    for (const id of ['sato-1', 'sato-11'])
      await measure(id, { puzzles: [id], algorithms: ['lsga'], populationSize: 150, budget: 3e6, runs: 30 });
    for (const id of HARD_PUZZLES)
      await measure(id, { puzzles: [id], algorithms: ['annealing'], budget: 15_000_000, runs: 100 });

    const top95 = reference('data/sudoku/formats/top95.txt');
    const files: [string, string[], string, number][] = [
      ['diabolical bank', bankFiles(['diabolical']), 'annealing', 5_000_000],
      ['whole bank', bankFiles(), 'ant-colony', 100_000],
      ['top95', top95 ? [top95] : [], 'ant-colony', 100_000],
      ['whole bank', bankFiles(), 'focused', 100_000_000],
      ['top95', top95 ? [top95] : [], 'focused', 100_000_000],
      ['whole bank', bankFiles(), 'belief', 100_000],
      ['top95', top95 ? [top95] : [], 'belief', 100_000],
    ];
    for (const [title, paths, algorithm, budget] of files) {
      if (paths.length > 0)
        await measure(title, {
          puzzles: await puzzlesIn(url, paths),
          algorithms: [algorithm],
          budget,
          runs: 1,
        });
    }
    printTable('Solving power', ['Algorithm', 'Puzzles', 'Budget', 'Solved', 'ERT'], rows);
  });
}
