// Lets the service's threads run from source. `--import tsx` would do, but on Node 20 it skips threads.
import { isMainThread } from 'node:worker_threads';

if (!isMainThread) (await import('tsx/esm/api')).register();
