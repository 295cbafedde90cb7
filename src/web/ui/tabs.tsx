import type { VNode } from 'preact';

interface Props {
  label: string;
  base: string;
  /** Titles, by the last part of their address. */
  tabs: Record<string, string>;
  current: string;
  /** Where the other tabs lead, if further than to their start. */
  leftAt?: Record<string, string>;
}

export function Tabs({ label, base, tabs, current, leftAt }: Props): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {Object.entries(tabs).map(([name, title]) => (
        <a
          key={name}
          href={base + ((name !== current && leftAt?.[name]) || name)}
          aria-current={name === current ? 'page' : undefined}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}
