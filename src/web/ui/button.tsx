import type { ButtonHTMLAttributes, VNode } from 'preact';

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  /** Unlike `disabled`, it leaves the keyboard's focus where it is. */
  inactive?: boolean;
}

export function Button({ inactive, onClick, ...attributes }: Props): VNode {
  return (
    <button type="button" aria-disabled={inactive} onClick={inactive ? undefined : onClick} {...attributes} />
  );
}
