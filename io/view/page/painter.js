// Draws the layout in software, which needs no graphics card and is several times as fast as the
// canvas's own rectangles where there is none, as on a remote desktop.

/** What a shape's outline gains in opacity, so that layers can be told apart where they cross. */
const EDGE_GAIN = 0.18;
/** A picture has at most this many pixels, so that a dense screen does not slow it. */
const MOST_PIXELS = 4e6;

const channelsOf = colour => [1, 3, 5].map(at => parseInt(colour.slice(at, at + 2), 16));

/** What the check boxes say: the layers and the features that are turned off. */
class Visibility {
  constructor(scene) {
    this.leastPartPixels = scene.style.leastPartPixels;
    /** The one kind of violation to show, or null for all. */
    this.kind = null;
    this.hidden = new Set(['congestion']);
    if (!scene.changes) this.hidden.add('changes');
    if (!scene.replay) this.hidden.add('replay');
  }

  /** `key` is a layer's number, a feature or an overlay. */
  has(key) {
    return !this.hidden.has(key === 'added' || key === 'removed' ? 'changes' : key);
  }

  showsMarker({kind, layer}) {
    return this.has('violations') && this.has(layer) && (this.kind ?? kind) === kind;
  }

  showsPart(batch, part, scale) {
    const isTooFine = batch.isStamp && widthOf(part) * scale < this.leastPartPixels;
    return !isTooFine && this.has(batch.feature) && this.has(part[4]);
  }

  /** Calls `visit(batch, part)` on all of a coat that shows at this scale. */
  forEachPart(coat, scale, visit) {
    for (const {batch, parts} of coat.members) {
      for (const part of parts) {
        if (this.showsPart(batch, part, scale)) visit(batch, part);
      }
    }
  }
}

/** Returns a function that adds a box of the scene, cut to `bounds`, to the mask. */
function projector(mask, camera, bounds, leastPixels, gapPixels) {
  const {scale} = camera;
  const [originX, originY] = camera.toScreen(0, 0);
  const [leftmost, lowest, rightmost, highest] = bounds;
  const growth = side => side > 3 * gapPixels && side > leastPixels ?
      -gapPixels / 2 : Math.max(leastPixels - side, 0) / 2;
  return (x0, y0, x1, y1) => {
    const left = originX + Math.max(x0, leftmost) * scale;
    const right = originX + Math.min(x1, rightmost) * scale;
    const top = originY - Math.min(y1, highest) * scale;
    const bottom = originY - Math.max(y0, lowest) * scale;
    const byX = growth(right - left), byY = growth(bottom - top);
    mask.add(left - byX, top - byY, right + byX, bottom + byY);
  };
}

class Painter {
  constructor(scene, shown) {
    this.scene = scene;
    this.shown = shown;
    this.mask = new Mask(0, 0);
  }

  /** Yields after each coat, and returns {camera, canvas}. */
  * paint(camera) {
    const {scene, shown} = this;
    const density =
        Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (camera.width * camera.height)));
    const width = Math.ceil(camera.width * density), height = Math.ceil(camera.height * density);
    const fine = new Camera(camera.x, camera.y, camera.scale * density, width, height);
    if (this.mask.width !== width || this.mask.height !== height) {
      this.mask = new Mask(width, height);
    }
    const {mask} = this;
    const context = element('canvas', {width, height}).getContext('2d', {willReadFrequently: true});
    this.paintDie(context, fine);
    const image = context.getImageData(0, 0, width, height);
    const bounds = overlap(fine.box, scene.frame);
    const isMuted = shown.has('changes') || shown.has('replay');
    for (const coat of scene.style.coats) {
      const least = Math.min(coat.leastWidth * fine.scale, coat.leastPixels * density);
      const add = projector(mask, fine, scene.frame, least, coat.gapPixels);
      shown.forEachPart(coat, camera.scale,
                        (batch, part) => forEachShape(scene, batch, part, bounds, add));
      const colour = isMuted && coat.layer !== NONE ? scene.style.muted : coat.colour;
      const edge = Math.min(coat.opacity + EDGE_GAIN, 1);
      mask.tint(image.data, channelsOf(colour), coat.opacity, edge);
      mask.clear();
      yield;
    }
    context.putImageData(image, 0, 0);
    return {camera: fine, canvas: context.canvas};
  }

  paintDie(context, camera) {
    const {style, die, dieCutouts, frame} = this.scene;
    const fill = (box, colour) => {
      context.fillStyle = colour;
      if (touches(box, camera.box)) context.fillRect(...camera.rect(overlap(box, camera.box)));
    };
    fill(grown(camera.box, 1), style.background);
    if (touches(die, frame)) fill(overlap(die, frame), style.die);
    for (const cutout of dieCutouts) fill(cutout, style.background);
  }
}
