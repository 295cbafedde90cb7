import { useEffect, useState } from 'preact/hooks';
import { ApiError, json } from './client.ts';
import { NEW_KEY } from './key.ts';

export interface Reply<Data> {
  /** The latest that arrived. It stays while the next loads or fails, so that the page does not flicker. */
  data?: Data;
  /** Of the current question only. */
  error?: ApiError;
  /** Whether `data` answers an earlier question. */
  stale: boolean;
  reload: () => void;
}

interface State<Data> {
  data?: Data;
  answers?: string;
  error?: ApiError;
  failed?: string;
}

/**
 * Loads whenever `question` changes, after `delayMs` without a further change. Earlier loads are abandoned.
 * A load that failed for want of the network or a key is repeated when that arrives.
 */
export function useReply<Data>(
  question: string | null,
  load: (signal: AbortSignal) => Promise<Data>,
  delayMs = 0,
): Reply<Data> {
  const [state, setState] = useState<State<Data>>({});
  const [attempt, setAttempt] = useState(0);
  const reload = (): void => setAttempt((count) => count + 1);
  const asked = `${attempt} ${question}`;

  useEffect(() => {
    if (question === null) return undefined;
    const abandon = new AbortController();
    const { signal } = abandon;
    const timer = setTimeout(async () => {
      try {
        const data = await load(signal);
        if (!signal.aborted) setState({ data, answers: question });
      } catch (cause) {
        if (signal.aborted) return;
        const error = ApiError.from(cause);
        setState((before) => ({ ...before, error, failed: asked }));
        if (error.mayPass) for (const cure of ['online', NEW_KEY]) addEventListener(cure, reload, { signal });
      }
    }, delayMs);
    return (): void => {
      clearTimeout(timer);
      abandon.abort();
    };
  }, [asked]);

  const { data, answers, error, failed } = state;
  return { data, error: failed === asked ? error : undefined, stale: answers !== question, reload };
}

/**
 * A change of `version` reads the same path again, and makes nothing stale. Without a path nothing is read.
 * `behind` tells whether `data` is of an earlier path or version.
 */
export function useGet<Data>(path: string | null, version = ''): Reply<Data> & { behind: boolean } {
  const reply = useReply(path && `${path} ${version}`, async (signal) => ({
    path,
    body: await json<Data>(path as string, { signal }),
  }));
  return { ...reply, data: reply.data?.body, stale: reply.data?.path !== path, behind: reply.stale };
}
