// What threads, nodes and the bookkeeping around the search add or cost.
import type { Experiment } from '../src/contracts/experiments.ts';
import { checkedTrials, durationMs, finished, HARD_PUZZLES, runExperiment, submit } from './support/lab.ts';
import { figure, printTable, ratio, timed } from './support/measure.ts';
import { freshDatabase, POSTGRES_BIN, startCluster } from './support/postgres.ts';
import { type ServiceProcess, spawnService, withService } from './support/service.ts';

const ROUNDS = 12;
const WORK = { puzzles: HARD_PUZZLES, algorithms: ['nb-coin', 'ehbsa', 'nhbsa', 'ga-ox'], runs: 15 };

export async function run(): Promise<void> {
  const rows = [...(await threads()), ...(await overhead())];
  if (POSTGRES_BIN) rows.push(...(await nodes()));
  else console.log('(PostgreSQL is absent: skipping worker nodes)');
  printTable('Scaling', ['Measure', 'Result'], rows);
}

async function warmed(env: Record<string, string>): Promise<ServiceProcess> {
  const service = await spawnService(env);
  await runExperiment(service.url, WORK);
  return service;
}

const msFor = async ({ url }: ServiceProcess): Promise<number> => durationMs(await runExperiment(url, WORK));

/** Cores that share hardware do not double anything, so two services that share nothing show the ceiling. */
async function threads(): Promise<string[][]> {
  const services = [
    await warmed({ THREADS: '1' }),
    await warmed({ THREADS: '1' }),
    await warmed({ THREADS: '2' }),
  ];
  const [one, another, two] = services;
  const total = { together: 0, alone: 0, sideBySide: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    total.together += await msFor(two);
    total.alone += await msFor(one);
    for (const ms of await Promise.all([one, another].map(msFor))) total.sideBySide += ms / 2;
  }
  await Promise.all(services.map((service) => service.stop()));
  return [
    ['Two threads against one', ratio(total.alone / total.together)],
    ['Two separate one-thread services against one', ratio((2 * total.alone) / total.sideBySide)],
  ];
}

async function overhead(): Promise<string[][]> {
  const rows: string[][] = [];
  for (const count of [1, 2]) {
    await withService({ THREADS: String(count) }, async ({ url }) => {
      const request = { puzzles: ['ai-escargot'], algorithms: ['nb-coin'] };
      const [pilot] = (await runExperiment(url, { ...request, budget: 5000, runs: 1000 })).summary;
      const budget = Math.round(pilot.evaluations / pilot.runtimeMs);
      const experiment = await runExperiment(url, { ...request, budget, runs: 10_000 });
      await checkedTrials(url, experiment);
      const { runtimeMs, runs } = experiment.summary[0];
      const outside = 1 - runtimeMs / (count * durationMs(experiment));
      rows.push([
        `Time outside the search: 10,000 trials of ${figure(runtimeMs / runs)} ms, THREADS=${count}`,
        `${figure(100 * outside)}%`,
      ]);
    });
  }
  return rows;
}

async function nodes(): Promise<string[][]> {
  const cluster = await startCluster();
  const started: ServiceProcess[] = [];
  const deploy = async (workers: number): Promise<ServiceProcess[]> => {
    const env = { DATABASE_URL: await freshDatabase(cluster.url), THREADS: '1' };
    const roles = ['api', ...new Array<string>(workers).fill('worker')];
    const all = await Promise.all(roles.map((ROLE) => spawnService({ ...env, ROLE })));
    started.push(...all);
    await runExperiment(all[0].url, WORK);
    return all;
  };
  try {
    const [[small], [large, doomed]] = [await deploy(1), await deploy(2)];
    const total = { one: 0, two: 0 };
    for (let round = 0; round < ROUNDS; round++) {
      total.one += await msFor(small);
      total.two += await msFor(large);
    }
    return [
      ['Two one-thread worker nodes against one', ratio(total.one / total.two)],
      [
        "From a worker's kill -9 until another has finished its trials",
        `${figure((await takeOver(large, doomed)) / 1000)} s`,
      ],
    ];
  } finally {
    await Promise.all(started.map((service) => service.stop()));
    cluster.remove();
  }
}

async function takeOver({ url }: ServiceProcess, doomed: ServiceProcess): Promise<number> {
  const { id } = await submit(url, {
    puzzles: ['ai-escargot'],
    algorithms: ['random'],
    budget: 4_000_000,
    runs: 2,
  });
  const isBusy = async (): Promise<boolean> =>
    (await (await fetch(`${doomed.url}/metrics`)).text()).includes('{pool="experiments"} 1');
  while (!(await isBusy()));
  await doomed.stop('SIGKILL');
  return (await timed((): Promise<Experiment> => finished(url, id))).ms;
}
