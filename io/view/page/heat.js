/** A square of the map is about a global router's cell, and larger on a large die. */
const HEAT_SQUARE_PITCHES = 20;
const MOST_HEAT_SQUARES = 200;
/** A square counts as having at least this share of its tracks free, or a sliver would glow. */
const LEAST_FREE_SHARE = 0.25;
/** Points on the inferno scale, whose lightness rises evenly for every kind of colour vision. */
const HEAT_RAMP = ['#000004', '#420a68', '#932667', '#dd513a', '#fca50a', '#fcffa4'];
const HEAT_OPACITY = 0.85;

function heatColour(part) {
  const place = part * (HEAT_RAMP.length - 1);
  const below = Math.min(Math.floor(place), HEAT_RAMP.length - 2);
  const [low, high] = [below, below + 1].map(index => channelsOf(HEAT_RAMP[index]));
  return low.map((channel, i) => channel + (place - below) * (high[i] - channel));
}

/** The share of the free tracks that wires use, over the shown layers that have any wire. */
class HeatMap {
  constructor(scene, shown, pitch) {
    Object.assign(this, {scene, shown, canvas: null});
    const [left, bottom, right, top] = scene.frame;
    const side = Math.max((scene.isGrid ? 2 : HEAT_SQUARE_PITCHES) * pitch,
                          Math.max(right - left, top - bottom) / MOST_HEAT_SQUARES);
    this.camera = new Camera(...centreOf(scene.frame), 1 / side,
                             Math.ceil((right - left) / side), Math.ceil((top - bottom) / side));
  }

  /** The cover of one layer by these features, where a wire takes the whole of its track. */
  coverOf(layer, features) {
    const {scene, camera} = this;
    const mask = new Mask(camera.width, camera.height);
    const add = projector(mask, camera, scene.frame, scene.layers[layer].pitch * camera.scale, 0);
    for (const batch of scene.batches) {
      // A patch lies on a track that its wire or via has already.
      if (!features.includes(batch.feature) || batch.name === 'patch') continue;
      for (const part of batch.parts) {
        if (part[4] === layer) forEachShape(scene, batch, part, scene.frame, add);
      }
    }
    return mask;
  }

  shares() {
    const {width, height} = this.camera;
    const [used, free, all] = [0, 0, 0].map(() => new Float32Array(width * height));
    this.scene.layers.forEach(({wireLength, pitch}, layer) => {
      if (wireLength === 0 || !this.shown.has(layer)) return;
      const wires = this.coverOf(layer, ['wire']);
      const fixed = this.coverOf(layer, ['power', 'obstruction', 'pin']);
      for (let square = 0; square < used.length; ++square) {
        const at = wires.indexOf(square % width, Math.floor(square / width));
        used[square] += wires.cover[at] / pitch;
        free[square] += Math.max(1 - fixed.cover[at], wires.cover[at]) / pitch;
        all[square] += 1 / pitch;
      }
    });
    return used.map((value, i) => value && value / Math.max(free[i], LEAST_FREE_SHARE * all[i]));
  }

  /** After a change to what is shown. */
  update() {
    byId('heat-legend').hidden = !this.shown.has('congestion');
    if (!this.shown.has('congestion')) return;
    const {width, height} = this.camera;
    const shares = this.shares();
    const peak = Math.max(Math.ceil(10 * shares.reduce((a, b) => Math.max(a, b))), 1) / 10;
    const image = new ImageData(width, height);
    shares.forEach((share, i) => image.data.set([...heatColour(share / peak), 255], 4 * i));
    this.canvas = element('canvas', {width, height});
    this.canvas.getContext('2d').putImageData(image, 0, 0);
    byId('heat-ramp').style.background = `linear-gradient(to right, ${HEAT_RAMP})`;
    byId('heat-peak').textContent = `${Math.round(100 * peak)}%`;
  }

  draw(context, camera) {
    if (!this.shown.has('congestion')) return;
    context.globalAlpha = HEAT_OPACITY;
    context.drawImage(this.canvas, ...camera.rect(this.camera.box));
  }
}
