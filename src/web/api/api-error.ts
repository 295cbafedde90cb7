import type { Problem } from '../../contracts/common.ts';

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

  /** Whether the same request may yet succeed. Otherwise what was asked is at fault. */
  get mayPass(): boolean {
    return [0, 401, 408, 429].includes(this.status) || this.status >= 500;
  }

  /** For input that the page itself cannot read. It shows beside its field, like the service's refusals. */
  static about(path: string, message: string): ApiError {
    return new ApiError(400, message, [{ path, message }]);
  }

  static from(cause: unknown): ApiError {
    if (cause instanceof ApiError) return cause;
    if (cause instanceof SyntaxError) return new ApiError(0, 'The reply is not from the service.');
    // Browsers have no other sign for a connection that failed or broke off.
    if (cause instanceof TypeError && /fetch|network|load failed|input stream/i.test(cause.message)) {
      return new ApiError(0, navigator.onLine ? 'The service cannot be reached.' : 'You are offline.');
    }
    return new ApiError(0, `The page failed: ${cause instanceof Error ? cause.message : cause}`);
  }

  static async inReply(response: Response): Promise<ApiError> {
    const { status, headers } = response;
    if (status === 401) return new ApiError(status, 'This service needs an API key.');
    // A proxy in front of the service has its own error pages.
    if (!headers.get('content-type')?.includes('problem+json')) {
      return new ApiError(status, `The service replied with status ${status}.`);
    }
    const { detail, errors, requestId }: Problem = await response.json();
    if (status === 413 && detail.startsWith('The body')) {
      return new ApiError(status, detail.replace('The body', 'This').replace("this route's", 'the'));
    }
    if (status !== 500) return new ApiError(status, detail, errors);
    return new ApiError(status, `The service failed. Its log has the cause, under "${requestId}".`);
  }
}
