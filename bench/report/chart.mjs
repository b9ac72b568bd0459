const [WIDTH, HEIGHT] = [820, 460];
const PLOT = { left: 70, right: 620, top: 50, bottom: 400 };
const LABEL_GAP = 16;
/** Okabe and Ito's, which stay apart for colour-blind readers. */
const COLOURS = ['#0072b2', '#009e73', '#d55e00', '#e69f00', '#cc79a7', '#555555', '#56b4e9'];

/** A logarithmic axis over whole powers of ten. */
function axis(values, from, to) {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const high = Math.max(low + 1, Math.ceil(Math.log10(Math.max(...values))));
  return {
    ticks: Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step)),
    at: (value) => Math.round(from + ((Math.log10(value) - low) / (high - low)) * (to - from)),
  };
}

function label(x, y, text, attributes) {
  return `<text x="${x}" y="${y}" ${attributes}>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</text>`;
}

/** An SVG of CPU time against rows, with a line for each tool. */
export function chartOf(allPoints) {
  const points = allPoints.filter(({ seconds }) => seconds > 0).sort((a, b) => a.rows - b.rows);
  const x = axis(
    points.map(({ rows }) => rows),
    PLOT.left,
    PLOT.right,
  );
  const y = axis(
    points.map(({ seconds }) => seconds),
    PLOT.bottom,
    PLOT.top,
  );
  const isOurs = (tool) => tool.startsWith('matchloom');
  const lines = [...new Set(points.map(({ tool }) => tool))]
    .sort((a, b) => isOurs(b) - isOurs(a) || a.localeCompare(b, 'en'))
    .map((tool, at) => ({
      tool,
      colour: COLOURS[at % COLOURS.length],
      dots: points.filter((point) => point.tool === tool).map(({ rows, seconds }) => [x.at(rows), y.at(seconds)]),
    }))
    .sort((a, b) => a.dots.at(-1)[1] - b.dots.at(-1)[1]);

  let labelY = 0;
  const drawn = lines.flatMap(({ tool, colour, dots }) => {
    labelY = Math.max(labelY + LABEL_GAP, dots.at(-1)[1] + 4);
    return [
      `<polyline points="${dots.join(' ')}" fill="none" stroke="${colour}" stroke-width="${isOurs(tool) ? 3 : 1.5}"/>`,
      ...dots.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3.5" fill="${colour}"/>`),
      label(PLOT.right + 14, labelY, tool, `fill="${colour}" font-weight="${isOurs(tool) ? 700 : 400}"`),
    ];
  });
  const title = 'CPU seconds for every list of 100, on profiles (lower is better)';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" font-family="sans-serif" font-size="13" fill="#222">`,
    `<title>${title}</title>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    label(PLOT.left, 28, title, 'font-size="15" font-weight="700"'),
    ...x.ticks.flatMap((tick) => [
      `<path d="M${x.at(tick)} ${PLOT.top}V${PLOT.bottom}" stroke="#ddd"/>`,
      label(x.at(tick), PLOT.bottom + 20, tick.toLocaleString('en'), 'text-anchor="middle"'),
    ]),
    ...y.ticks.flatMap((tick) => [
      `<path d="M${PLOT.left} ${y.at(tick)}H${PLOT.right}" stroke="#ddd"/>`,
      label(PLOT.left - 8, y.at(tick) + 4, tick.toLocaleString('en'), 'text-anchor="end"'),
    ]),
    label((PLOT.left + PLOT.right) / 2, PLOT.bottom + 44, 'rows', 'text-anchor="middle"'),
    ...drawn,
    '</svg>\n',
  ].join('\n');
}
