import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { Problem } from '../contracts/common.ts';
import { Refusal, type RefusalKind } from '../refusal.ts';
import { isStorageFailure } from '../store/failures.ts';
import { grouped, quoted } from '../text/wording.ts';
import { InvalidRequest } from './validation.ts';

const STATUS_OF: Record<RefusalKind, number> = {
  malformed: 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  'wrong-state': 409,
  'too-large': 413,
  'unsupported-type': 415,
  impossible: 422,
  'over-quota': 429,
  unavailable: 503,
};

const RETRY_AFTER_SECONDS = 5;

/** The one error handler: whatever went wrong leaves as problem+json. */
export function replyWithProblem(
  error: FastifyError | Error,
  request: FastifyRequest,
  reply: FastifyReply,
): void {
  const { status, detail, errors = [{ path: '', message: detail }] } = explain(error, request);
  const clientLeft = reply.raw.destroyed;
  if (status >= 500 && !clientLeft && !(error instanceof Refusal)) request.log.error({ err: error }, detail);
  if ((status === 429 || status === 503) && !reply.hasHeader('retry-after')) {
    reply.header('retry-after', RETRY_AFTER_SECONDS);
  }
  const title = STATUS_CODES[status] ?? 'Error';
  const problem: Problem = { type: 'about:blank', title, status, detail, errors, requestId: request.id };
  reply.removeHeader('content-disposition');
  reply.code(status).type('application/problem+json').send(JSON.stringify(problem));
}

export function refuseUnknownRoute(request: FastifyRequest): never {
  const path = quoted(request.url.split('?')[0], 100);
  throw new Refusal('not-found', `There is no ${request.method} route at ${path}. /docs lists the routes.`);
}

type Explanation = Pick<Problem, 'status' | 'detail'> & Partial<Pick<Problem, 'errors'>>;

function explain(error: Partial<FastifyError> & Error, request: FastifyRequest): Explanation {
  const { message } = error;
  if (error instanceof Refusal) {
    return { status: STATUS_OF[error.kind], detail: message, errors: [{ path: error.path, message }] };
  }
  if (error instanceof InvalidRequest) return { status: 400, detail: message, errors: error.faults };
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    const limit = grouped(request.routeOptions.bodyLimit);
    return { status: 413, detail: `The body is larger than this route's limit of ${limit} bytes.` };
  }
  if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
    const type = quoted(request.headers['content-type'] ?? '');
    return { status: 415, detail: `This route cannot read Content-Type ${type}. Send application/json.` };
  }
  if (error.statusCode && error.statusCode < 500) return { status: error.statusCode, detail: message };
  if (isStorageFailure(error)) {
    return { status: 503, detail: 'The database is unreachable or out of space. Try again shortly.' };
  }
  return {
    status: 500,
    detail: 'The service failed unexpectedly. The log has the cause, under this requestId.',
  };
}
