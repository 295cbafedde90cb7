import type { Problem } from '../../contracts/common.ts';
import { currentKey, replaceKey } from './key.ts';

export type Fault = Problem['errors'][number];

export class ApiError extends Error {
  /** 0 when there was no reply. */
  readonly status: number;
  readonly faults: Fault[];

  constructor(status: number, message: string, faults: Fault[] = [{ path: '', message }]) {
    super(message);
    this.status = status;
    this.faults = faults;
  }

  static from(cause: unknown): ApiError {
    return cause instanceof ApiError ? cause : new ApiError(0, 'The service cannot be reached.');
  }
}

interface Call {
  method?: 'POST' | 'DELETE';
  /** A file goes as it is, and anything else as JSON. */
  body?: object;
  signal?: AbortSignal;
}

/** `path` is relative, so that the page also works under a proxy's prefix. */
export async function send(path: string, call: Call = {}): Promise<Response> {
  const { body, signal, method = body ? 'POST' : 'GET' } = call;
  const key = currentKey();
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(path, {
    method,
    signal,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(isJson && { 'content-type': 'application/json' }),
      ...(key && { authorization: `Bearer ${key}` }),
    },
  });
  if (response.ok) return response;
  const refusal = await refusalIn(response);
  if (response.status === 401 && (await replaceKey(key))) return send(path, call);
  throw refusal;
}

export async function json<Reply>(path: string, call?: Call): Promise<Reply> {
  return (await send(path, call)).json();
}

/** A plain link could not carry the key. */
export async function download(path: string, call?: Call): Promise<void> {
  const response = await send(path, call);
  const link = document.createElement('a');
  link.download = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? '';
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function refusalIn(response: Response): Promise<ApiError> {
  const { status, headers } = response;
  // A proxy in front of the service has its own error pages.
  if (!headers.get('content-type')?.includes('problem+json')) {
    return new ApiError(status, `The service replied with status ${status}.`);
  }
  const { detail, errors }: Problem = await response.json();
  return new ApiError(status, detail, errors);
}
