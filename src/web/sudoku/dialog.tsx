import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Action } from '../api/use-action.ts';
import { Button } from '../ui/button.tsx';
import { Form } from '../ui/form.tsx';

interface Props {
  title: string;
  note: string;
  /** The words on its main button. */
  verb: string;
  action: Action;
  onSubmit: () => void;
  onClose: () => void;
  children: ComponentChildren;
}

/** A small form over the page. It is open for as long as it is rendered. */
export function FormDialog({ title, note, verb, action, onClose, children, onSubmit }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="panel" aria-labelledby={id} onClose={onClose}>
      <Form error={action.error} onSubmit={onSubmit}>
        <div>
          <h2 id={id}>{title}</h2>
          <p class="note">{note}</p>
        </div>
        {children}
        <div class="row">
          <Button type="submit" class="primary" inactive={action.busy}>
            {action.busy ? 'Working…' : verb}
          </Button>
          <Button onClick={(): void => dialog.current?.close()}>Close</Button>
        </div>
      </Form>
    </dialog>
  );
}
