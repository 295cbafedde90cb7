import type { VNode } from 'preact';

interface Props {
  label: string;
  base: string;
  /** Titles, by the last part of their address. */
  tabs: Record<string, string>;
  current: string;
}

export function Tabs({ label, base, tabs, current }: Props): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {Object.entries(tabs).map(([name, title]) => (
        <a key={name} href={base + name} aria-current={name === current ? 'page' : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}
