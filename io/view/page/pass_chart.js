// The router's progress, on a logarithmic scale. Only repair counts conflicts; the other stages
// count the nets that are waiting, and have a thin line.

/** Within the chart's view box. */
const PLOT = {left: 30, right: 274, top: 6, bottom: 124};

function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function passText(passes, index) {
  const {stage, left} = passes[index];
  const what = stage === 'repair' ? counted(left, 'conflict') : `${counted(left, 'net')} waiting`;
  return `Pass ${index + 1}, ${stage}: ${what}`;
}

function drawPassChart(passes) {
  if (passes.length === 0) return;
  byId('pass-panel').hidden = false;
  const chart = byId('passes');
  const powers = Math.ceil(Math.log10(passes.reduce((most, {left}) => Math.max(most, left), 10)));
  const spacing = (PLOT.right - PLOT.left) / Math.max(passes.length - 1, 1);
  // Zero lies half a step below one.
  const heightOf = left => (left > 0 ? Math.log10(left) + 0.5 : 0) / (powers + 0.5);
  const yOf = left => PLOT.bottom - (PLOT.bottom - PLOT.top) * heightOf(left);
  const label = (x, y, anchor, text) => svgElement('text', {x, y, 'text-anchor': anchor}, text);

  for (const tick of [0, ...Array.from({length: powers + 1}, (_, power) => 10 ** power)]) {
    const y = yOf(tick), text = tick.toLocaleString('en', {notation: 'compact'});
    chart.append(svgElement('line', {x1: PLOT.left, x2: PLOT.right, y1: y, y2: y}),
                 label(PLOT.left - 4, y + 3, 'end', text));
  }
  chart.append(label(PLOT.left, PLOT.bottom + 13, 'start', 'pass 1'),
               label(PLOT.right, PLOT.bottom + 13, 'end', number(passes.length)));
  const paths = {waiting: '', conflicts: ''};
  passes.forEach(({stage, left}, index) => {
    const move = stage === passes[index - 1]?.stage ? 'L' : 'M';
    paths[stage === 'repair' ? 'conflicts' : 'waiting'] +=
        `${move}${PLOT.left + index * spacing} ${yOf(left)}h0`;
  });
  for (const [name, d] of Object.entries(paths)) chart.append(svgElement('path', {class: name, d}));

  const readout = byId('pass-readout');
  chart.onpointermove = event => {
    const {x} = new DOMPoint(event.clientX, 0).matrixTransform(chart.getScreenCTM().inverse());
    readout.textContent =
        passText(passes, clamp(Math.round((x - PLOT.left) / spacing), 0, passes.length - 1));
  };
  chart.onpointerleave = () => readout.replaceChildren(
      swatch('var(--conflicts)'), 'conflicts  ', swatch('var(--faint)'), 'nets waiting');
  chart.onpointerleave();
}
