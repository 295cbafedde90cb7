import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import pg from 'pg';

export type Transport = Pick<pg.ClientConfig, 'ssl' | 'sslnegotiation'>;

const PLAIN: Transport = { ssl: false, sslnegotiation: 'postgres' };
/** pg's own `ssl` parameter, as a mode. */
const MODE_OF_SSL: Record<string, string> = { true: 'verify-full', 1: 'verify-full', 0: 'disable' };

/**
 * Takes a URL's TLS parameters out, and reads them as psql does: the transports to try, in order. pg reads
 * `require` as `verify-full`, and even its libpq mode knows no fallback, no `allow` and no PGSSLMODE.
 */
export function splitOffTls(url: string): { connectionString: string; transports: Transport[] } {
  const [, address, query = ''] = /^([^?]*)(?:\?(.*))?$/s.exec(url) ?? [];
  const others = query.split('&').filter((parameter) => !parameter.startsWith('ssl'));
  const connectionString = `${address}?${others.join('&')}`;
  const isUnixSocket = new pg.Client({ connectionString }).host.startsWith('/');
  return { connectionString, transports: isUnixSocket ? [PLAIN] : transportsOf(new URLSearchParams(query)) };
}

function transportsOf(parameters: URLSearchParams): Transport[] {
  const setting = (name: string): string | undefined =>
    parameters.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
  const file = (name: string, usualName: string): string | undefined => {
    const usual = join(homedir(), '.postgresql', usualName);
    const path = setting(name) ?? (existsSync(usual) ? usual : undefined);
    return path && readFileSync(path, 'utf8');
  };
  const ssl = parameters.get('ssl');
  const trustsSystem = setting('sslrootcert') === 'system';
  const mode =
    parameters.get('sslmode') ||
    (ssl && (MODE_OF_SSL[ssl] ?? ssl)) ||
    setting('sslmode') ||
    // A URL that names a root means it, and must not fall back to plain text.
    (trustsSystem || parameters.has('sslrootcert') ? 'verify-full' : 'prefer');
  if (mode === 'disable') return [PLAIN];

  const ca = trustsSystem ? undefined : file('sslrootcert', 'root.crt');
  const identity = {
    cert: file('sslcert', 'postgresql.crt'),
    key: file('sslkey', 'postgresql.key'),
    passphrase: setting('sslpassword'),
  };
  const tls = (checks: ConnectionOptions): Transport => ({
    ssl: { ...identity, ca, ...checks },
    sslnegotiation: setting('sslnegotiation') as Transport['sslnegotiation'],
  });
  const unchecked = tls({ rejectUnauthorized: false });
  const fullyChecked = tls({});
  const signerChecked = tls({ checkServerIdentity: () => undefined });
  const encrypted = ca ? signerChecked : unchecked;
  const modes: Record<string, Transport[]> = {
    allow: [PLAIN, encrypted],
    prefer: [encrypted, PLAIN],
    require: [encrypted],
    // A public authority signs for anyone, so without a root of one's own the name is checked too.
    'verify-ca': [ca ? signerChecked : fullyChecked],
    'verify-full': [fullyChecked],
    'no-verify': [unchecked],
  };
  if (Object.hasOwn(modes, mode)) return modes[mode];
  throw new Error('sslmode must be one of disable, allow, prefer, require, verify-ca, verify-full');
}
