// What is drawn over the layout in every frame.

/** A violation's ring stands this far off it, so that the smallest can be seen. */
const RING_PIXELS = 8;
const DOT_PIXELS = 0.75;
/** Cells are named once a pitch has this many pixels, and blocks once their sides have. */
const NAMING_PITCH_PIXELS = 9;
const NAMED_BLOCK_PIXELS = 200;
const LONGEST_RULER_PIXELS = 120;

function dim(context, camera, scene, strength) {
  context.globalAlpha = strength;
  context.fillStyle = scene.style.die;
  context.fillRect(0, 0, camera.width, camera.height);
  context.globalAlpha = 1;
}

/** Two rings in two colours show on any ground, and to any eye. */
function drawMarker(context, camera, marker, colour, distance, weight) {
  const ring = (pixels, stroke) => {
    context.strokeStyle = stroke;
    context.strokeRect(...camera.rect(grown(marker.box, pixels / camera.scale)));
  };
  context.fillStyle = colour;
  context.fillRect(...camera.rect(marker.box, 2));
  context.lineWidth = weight;
  ring(distance, 'white');
  ring(distance + weight, colour);
}

function drawMarkers(context, camera, {markers, style}, shown, chosen) {
  const {box} = camera;
  const inSight = markers.filter(marker => touches(marker.box, box) && shown.showsMarker(marker));
  const distance = inSight.length > style.mostRings ? DOT_PIXELS : RING_PIXELS;
  // One for each patch of the screen, so that a hundred thousand of them do not stall it.
  const taken = new Set();
  for (const marker of inSight) {
    const [left, top] = camera.toScreen(...centreOf(marker.box));
    const patch = Math.floor(top / RING_PIXELS) * camera.width + Math.floor(left / RING_PIXELS);
    if (!taken.has(patch)) drawMarker(context, camera, marker, style.marker, distance, 1.5);
    taken.add(patch);
  }
  if (chosen) drawMarker(context, camera, chosen, style.marker, RING_PIXELS, 3);
}

/** Writes each cell's name in its corner, if it fits. */
function drawCellNames(context, camera, scene, shown, pitch) {
  if (!shown.has('cell')) return;
  const leastSide = pitch * camera.scale >= NAMING_PITCH_PIXELS ? 0 : NAMED_BLOCK_PIXELS;
  const box = overlap(camera.box, scene.frame);
  Object.assign(context, {font: '11px system-ui, sans-serif', textBaseline: 'top', lineWidth: 3,
                          fillStyle: '#c5ccd6', strokeStyle: scene.style.die, lineJoin: 'round'});
  for (const batch of scene.batches) {
    if (batch.feature !== 'cell' || widthOf(batch.parts[0]) * camera.scale < leastSide) continue;
    forEachShape(scene, batch, batch.parts[0], box, (x0, y0, x1, y1, item) => {
      const name = scene.cellNames[scene.items.cell[item]];
      const [left, top, width] = camera.rect(overlap([x0, y0, x1, y1], box));
      if (context.measureText(name).width + 8 > width) return;
      context.strokeText(name, left + 4, top + 4);
      context.fillText(name, left + 4, top + 4);
    });
  }
}

/** The longest round length that fits. */
function showRuler(scene, camera) {
  const most = Math.max(LONGEST_RULER_PIXELS / camera.scale / scene.unit, scene.isGrid ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(most));
  const length = scene.unit * power * ([5, 2].find(digit => digit * power <= most) ?? 1);
  byId('ruler').style.width = `${length * camera.scale}px`;
  byId('ruler-length').textContent = lengthText(scene, length);
}
