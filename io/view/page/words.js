// How the page says numbers, and describes things. A description is {name, facts}.

const FEATURE_WORDS = {
  cell: 'cell', dear: 'cell', obstruction: 'obstruction', power: 'power', pin: 'pin',
  wire: 'wire', via: 'via', removed: 'removed', added: 'added',
};

const number = (value, decimals = 0) =>
    value.toLocaleString('en', {maximumFractionDigits: decimals});
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
const sum = values => values.reduce((total, value) => total + value, 0);
const layerName = (scene, layer) =>
    layer === NONE ? '' : `${scene.isGrid ? 'layer ' : ''}${scene.layers[layer].name}`;

function lengthText(scene, length) {
  const units = length / scene.unit;
  if (scene.isGrid) return counted(units, 'cell');
  return `${number(units, units < 10 ? 3 : units < 1000 ? 1 : 0)} µm`;
}

/** Of a grid, the numbers of the cell. */
function pointText(scene, point) {
  const text = at => scene.isGrid ? Math.floor(at / scene.unit) : (at / scene.unit).toFixed(3);
  return `(${point.map(text).join(', ')})`;
}

function changeText(scene, {added, removed}) {
  const sides = [['+', added], ['−', removed]].filter(([, length]) => length > 0);
  return sides.map(([sign, length]) => sign + lengthText(scene, length)).join(', ') ||
      'vias or patches';
}

function describeNet(scene, net) {
  const facts = [];
  if (scene.netPins[net] + scene.netLengths[net] > 0) {
    facts.push([counted(scene.netPins[net], 'pin'), lengthText(scene, scene.netLengths[net]),
                counted(scene.netVias[net], 'via')].join(' · '));
  }
  const change = scene.changes?.find(candidate => candidate.net === net);
  if (change) facts.push(`changed: ${changeText(scene, change)}`);
  return {name: scene.netNames[net], facts};
}

function describeMarker(scene, {kind, layer, box, sources}) {
  const place = `${layerName(scene, layer)} at ${pointText(scene, centreOf(box))}`;
  return {name: kind, facts: [sources, place]};
}

function describeItem(scene, {batch, item, layer}) {
  const {net: nets, cell: cells, width, height} = scene.items;
  const net = nets[item], cell = cells[item];
  const cellName = scene.cellNames[cell];
  const isOfCell = batch.feature === 'cell' || batch.feature === 'obstruction';
  const isWire = batch.name === '' && net !== NONE;
  const what = [layerName(scene, layer), FEATURE_WORDS[batch.feature]];
  if (isWire) what.push(lengthText(scene, width[item] + height[item]));
  else what.push(cell === NONE || isOfCell ? batch.name : `${cellName}/${batch.name}`);
  const fact = what.join(' ').trim();
  if (net === NONE && cell === NONE) return {name: fact, facts: []};
  if (net === NONE) return {name: cellName, facts: [fact]};
  const {name, facts} = describeNet(scene, net);
  return {name, facts: [fact, ...facts]};
}
