import type { VNode } from 'preact';

/** As an image, the service's SVG can run nothing and style nothing, whatever names it holds. */
export function SvgImage({ svg, label }: { svg: string; label: string }): VNode {
  return <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={label} draggable={false} />;
}
