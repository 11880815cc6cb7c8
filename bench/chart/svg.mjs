const WIDTH = 800;
const MARGIN = 20;
const BARS = { left: 280, top: 84, longest: 430, step: 40, height: 22 };

// The card is opaque, so the text stays legible where the page's theme and the system's differ.
const STYLE = `
  svg { --card: #fff; --edge: #d1d9e0; --ink: #1f2328; --faint: #59636e; --bar: #54aeff; }
  @media (prefers-color-scheme: dark) {
    svg { --card: #0d1117; --edge: #3d444d; --ink: #f0f6fc; --faint: #9198a1; --bar: #1f6feb; }
  }
  text { font: 14px -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif; fill: var(--ink); }
  .title { font-size: 17px; font-weight: 600; }
  .value { font-weight: 600; }
  .note { font-size: 12px; fill: var(--faint); }
  .card { fill: var(--card); stroke: var(--edge); }
  .bar { fill: var(--bar); }
  line { stroke: var(--ink); stroke-dasharray: 3 3; }
`;

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const text = (x, y, content, kind = 'label', anchor = 'start') =>
  `<text x="${x}" y="${y}" class="${kind}" text-anchor="${anchor}">${escaped(content)}</text>`;

/** Horizontal bars of `{ label, speed, peer }` on a linear scale, with a line at the peer's own speed. */
export function barChart(bars, caption) {
  const title = "millrace's speed against the fastest peer";
  const unit = BARS.longest / Math.max(1, ...bars.map(({ speed }) => speed));
  const lengthOf = (speed) => Math.round(speed * unit);
  const bottom = BARS.top + bars.length * BARS.step;
  const parity = BARS.left + lengthOf(1);
  const shapes = bars.flatMap(({ label, speed, peer }, index) => {
    const y = BARS.top + index * BARS.step;
    return [
      text(MARGIN, y + 9, label),
      text(MARGIN, y + 24, `against ${peer}`, 'note'),
      `<rect class="bar" x="${BARS.left}" y="${y}" width="${lengthOf(speed)}" height="${BARS.height}" rx="3"/>`,
      text(BARS.left + lengthOf(Math.max(speed, 1)) + 8, y + 16, `${speed.toFixed(1)}x`, 'value'),
    ];
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${bottom + 8}" viewBox="0 0 ${WIDTH} ${bottom + 8}" role="img">
<title>${title}</title>
<style>${STYLE}</style>
<rect class="card" x="0.5" y="0.5" width="${WIDTH - 1}" height="${bottom + 7}" rx="6"/>
${[text(MARGIN, 32, title, 'title'), text(MARGIN, 50, `Longer is faster. ${caption}`, 'note'), ...shapes].join('\n')}
<line x1="${parity}" x2="${parity}" y1="${BARS.top - 6}" y2="${bottom - 10}"/>
${text(parity, BARS.top - 11, 'peer, 1x', 'note', 'middle')}
</svg>
`;
}
