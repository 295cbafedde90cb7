import { startCluster } from '../../bench/support/postgres.ts';

/** Global set-up of the `postgres` project: each service that its tests start gets a database on this cluster. */
export default async function setUp(project) {
  const cluster = await startCluster();
  project.provide('clusterUrl', cluster.url);
  return cluster.remove;
}
