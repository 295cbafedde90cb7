import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ApiError, Fault } from '../api/client.ts';

const Faults = createContext<Fault[]>([]);
const MOST_SHOWN = 3;

/** The service's messages about this path and, unless `exactly`, about anything inside it. */
export function useFaults(path: string | undefined, exactly = false): Fault[] {
  const isInside = (fault: Fault): boolean =>
    [`${path}.`, `${path}[`].some((start) => fault.path.startsWith(start));
  return useContext(Faults).filter((fault) => fault.path === path || (!exactly && isInside(fault)));
}

export function FaultList({ faults, id }: { faults: Fault[]; id?: string }): VNode | null {
  if (faults.length === 0) return null;
  return (
    <div id={id} role="alert" class="faults">
      {faults.map(({ path, message }, i) => (
        <p key={message} data-path={path} hidden={i >= MOST_SHOWN}>
          {/* A long path may wrap after a dot. */}
          {message.split(/(?<=\.)(?=[a-z])/).flatMap((part, at) => [part, <wbr key={at} />])}
        </p>
      ))}
    </div>
  );
}

interface Props {
  error?: ApiError;
  /** Absent when the form acts on every change. Then a fault does not move the focus. */
  onSubmit?: () => void;
  children: ComponentChildren;
}

/** Hands each fault to the field with its path, and lists those that no field took. */
export function Form({ error, onSubmit, children }: Props): VNode {
  const form = useRef<HTMLFormElement>(null);
  const [strays, setStrays] = useState<Fault[]>([]);

  useLayoutEffect(() => {
    const placed = [...(form.current?.querySelectorAll<HTMLElement>('[data-path]') ?? [])];
    setStrays(error?.faults.filter(({ path }) => !placed.some((line) => line.dataset.path === path)) ?? []);
    for (const line of placed) line.closest('details')?.setAttribute('open', '');
    if (!onSubmit) return;
    placed[0]?.scrollIntoView({ block: 'center' });
    form.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }, [error]);

  return (
    <form
      ref={form}
      class="stack"
      noValidate
      onSubmit={(event): void => {
        event.preventDefault();
        onSubmit?.();
      }}
    >
      <Faults.Provider value={error?.faults ?? []}>{children}</Faults.Provider>
      {strays.length > 0 && (
        <p class="notice bad" role="alert">
          {strays.map(({ message }) => message).join('; ')}
        </p>
      )}
    </form>
  );
}
