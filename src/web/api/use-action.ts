import { useRef, useState } from 'preact/hooks';
import { ApiError } from './client.ts';

export interface Action {
  busy: boolean;
  error?: ApiError;
  /** Does nothing while the last is under way, so a double click acts once. */
  run: (work: () => Promise<unknown>) => Promise<void>;
  clearError: () => void;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: ApiError }>({ busy: false });
  const underWay = useRef(false);

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (underWay.current) return;
    underWay.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (cause) {
      setState({ busy: false, error: ApiError.from(cause) });
    }
    underWay.current = false;
  }

  return { ...state, run, clearError: (): void => setState(({ busy }) => ({ busy })) };
}
