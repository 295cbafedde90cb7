import pg from 'pg';
import { isStorageFailure } from './failures.ts';
import { splitOffTls, type Transport } from './postgres-tls.ts';

/** SQLSTATE for a connection that pg_hba.conf does not allow. */
const NOT_ALLOWED = '28000';

/** Makes connections to the server at one URL, for the store and for the queue. */
export class PostgresServer {
  private readonly connectionString: string;
  /** The first is in use. When the server refuses it, the next takes over. */
  private transports: Transport[];

  constructor(url: string) {
    ({ connectionString: this.connectionString, transports: this.transports } = splitOffTls(url));
  }

  /** `session` is set on each connection once it is open: PgBouncer refuses settings in the start-up message. */
  newPool(settings: pg.PoolConfig, session: Record<string, string> = {}): pg.Pool {
    const statements = Object.entries({
      // A transaction that has waited for a lock must see what the holder wrote.
      default_transaction_isolation: 'read committed',
      // A node that vanishes in mid-transaction must not keep its locks.
      idle_in_transaction_session_timeout: '10s',
      ...session,
    }).map(([name, value]) => `set ${name} = ${pg.escapeLiteral(value)}`);
    return this.barePool({ ...settings, onConnect: (client) => client.query(statements.join('; ')) });
  }

  /** Finds the transport that the server takes, and fails unless each connection has a session to itself. */
  async checkConnections(): Promise<void> {
    const pool = this.barePool({ query_timeout: 15_000 });
    const clients: pg.PoolClient[] = [];
    const session = async (client: pg.PoolClient): Promise<number> =>
      (await client.query('select pg_backend_pid() as pid')).rows[0].pid;
    try {
      const [tried] = this.transports;
      clients.push(
        await pool.connect().catch((error) => {
          if (this.transports[0] === tried) throw error;
          return pool.connect();
        }),
      );
      clients.push(await pool.connect());
      const [a, b] = clients;
      const [a1, b1, b2, a2] = [await session(a), await session(b), await session(b), await session(a)];
      if (a1 !== a2 || b1 !== b2 || a1 === b1) {
        throw new Error(
          'it leads to a pooler that shares sessions between clients, and the queue needs its own; ' +
            "set PgBouncer's pool_mode to session, or connect to PostgreSQL itself",
        );
      }
    } finally {
      for (const client of clients) client.release(true);
      await pool.end();
    }
  }

  /** With settings under which a dead server is noticed in seconds. */
  private barePool(settings: pg.PoolConfig): pg.Pool {
    const server = this;
    class Client extends pg.Client {
      constructor(config?: pg.ClientConfig) {
        const [transport] = server.transports;
        super({ ...config, ...transport });
        const watch = (error: Error): void => server.noteFailure(transport, error);
        this.connection.on('error', watch).on('errorMessage', watch);
        this.once('connect', () => this.connection.off('error', watch).off('errorMessage', watch));
      }
    }
    const pool = new pg.Pool({
      Client,
      connectionString: this.connectionString,
      connectionTimeoutMillis: 3000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 5000,
      ...settings,
    });
    // A lost connection fails the query that uses it. Without listeners it would also end the process.
    const ignore = (): void => {};
    return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  }

  private noteFailure(transport: Transport, error: Error): void {
    const isRefusal =
      error instanceof pg.DatabaseError
        ? error.code === NOT_ALLOWED || error.message === 'SSL required'
        : !isStorageFailure(error);
    if (isRefusal && transport === this.transports[0])
      this.transports = [...this.transports.slice(1), transport];
  }
}
