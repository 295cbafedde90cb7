import { useEffect, useState } from 'preact/hooks';
import { ApiError, json } from './client.ts';

export interface Reply<Data> {
  /** The latest that arrived. It stays while the next loads or fails, so that the page does not flicker. */
  data?: Data;
  error?: ApiError;
  /** Whether `data` answers an earlier question. */
  stale: boolean;
  reload: () => void;
}

/** Loads whenever `question` changes, after `delayMs` without a further change. Earlier loads are abandoned. */
export function useReply<Data>(
  question: string | null,
  load: (signal: AbortSignal) => Promise<Data>,
  delayMs = 0,
): Reply<Data> {
  const [state, setState] = useState<{ data?: Data; error?: ApiError; answers?: string }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    if (question === null) return undefined;
    const abandon = new AbortController();
    const { signal } = abandon;
    const timer = setTimeout(async () => {
      try {
        const data = await load(signal);
        if (!signal.aborted) setState({ data, answers: question });
      } catch (cause) {
        if (!signal.aborted) setState((before) => ({ ...before, error: ApiError.from(cause) }));
      }
    }, delayMs);
    return (): void => {
      clearTimeout(timer);
      abandon.abort();
    };
  }, [question, attempt]);
  const { data, error, answers } = state;
  return { data, error, stale: answers !== question, reload: (): void => setAttempt((count) => count + 1) };
}

/** A change of `version` reads the same path again, and makes nothing stale. Without a path nothing is read. */
export function useGet<Data>(path: string | null, version = ''): Reply<Data> {
  const reply = useReply(path && `${path} ${version}`, async (signal) => ({
    path,
    body: await json<Data>(path as string, { signal }),
  }));
  return { ...reply, data: reply.data?.body, stale: reply.data?.path !== path };
}
