const SQLITE_CODES = /^SQLITE_(FULL|IOERR|CANTOPEN|READONLY|BUSY)/;
// SQLSTATE classes: connection, resources, operator intervention, system; then deadlock and a read-only standby.
const POSTGRES_CODES = /^((08|53|57|58)[0-9A-Z]{3}|40P01|25006|25P03)$/;
const NETWORK_CODES = /^E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)$/;
// The pg driver gives these no code.
const DRIVER_MESSAGES =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|Query read timeout/;

/** Whether the database is out of reach or out of space, so that the same call may work later. */
export function isStorageFailure(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = 'code' in error ? String(error.code) : '';
  return (
    [SQLITE_CODES, POSTGRES_CODES, NETWORK_CODES].some((codes) => codes.test(code)) ||
    DRIVER_MESSAGES.test(error.message)
  );
}
