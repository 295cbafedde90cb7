import type { ComponentChildren, VNode } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { ApiError } from '../api/client.ts';
import { Button } from './button.tsx';

/** What is kept outlives a reload, so a view that it breaks needs another way out. */
export function CrashGuard({ children }: { children: ComponentChildren }): VNode {
  const [crash] = useErrorBoundary((cause) => reportError(cause));
  if (!crash) return <>{children}</>;

  function startAfresh(): void {
    sessionStorage.clear();
    location.reload();
  }

  return (
    <div class="notice bad" role="alert">
      <p>{ApiError.from(crash).message}</p>
      <Button onClick={startAfresh}>Clear the forms and reload</Button>
    </div>
  );
}
