/** How much of the surroundings shows of a violation, and of a small net or cell. */
const MARKER_PITCHES = 12;
const SELECTION_PITCHES = 20;
const SELECTION_SHARE = 0.8;
const SELECTION_DIMMING = 0.55;
const LEAST_SELECTED_PIXELS = 2.5;

/** The chosen net, cell or violation, which is drawn bright over the dimmed rest. */
class Selection {
  constructor(scene, shown, stage) {
    Object.assign(this, {scene, shown, stage, things: [], marker: null});
  }

  /** Each of `things` is what `itemsOf` gives. */
  set(description, things, marker = null) {
    Object.assign(this, {things, marker});
    byId('selection').hidden = !description;
    byId('selection-name').textContent = description?.name;
    byId('selection-facts').textContent = description?.facts.join('\n');
    this.stage.redraw();
  }

  clear() {
    document.querySelectorAll('[aria-current]').forEach(row => row.ariaCurrent = null);
    this.set(null, []);
  }

  chooseNet(net) {
    this.set(describeNet(this.scene, net), [itemsOf(this.scene, 'net', net)]);
  }

  chooseCell(cell) {
    const groups = itemsOf(this.scene, 'cell', cell);
    const outline = groups.find(({batch}) => batch.feature === 'cell');
    const facts = outline ? [outline.batch.name] : [];
    this.set({name: this.scene.cellNames[cell], facts}, [groups]);
  }

  chooseMarker(marker) {
    const nets = [...new Set(marker.nets)].map(net => itemsOf(this.scene, 'net', net));
    this.set(describeMarker(this.scene, marker), nets, marker);
    this.stage.flyTo(marker.box, MARKER_PITCHES);
  }

  /** `hit` comes from `pick`. */
  choose(hit) {
    const {net, cell} = this.scene.items;
    if (hit?.marker) this.chooseMarker(hit.marker);
    else if (hit && net[hit.item] !== NONE) this.chooseNet(net[hit.item]);
    else if (hit && cell[hit.item] !== NONE) this.chooseCell(cell[hit.item]);
    else this.clear();
  }

  reveal() {
    const {scene} = this;
    let box = null;
    for (const {batch, items} of this.things.flat()) {
      forEachShapeOf(scene, items, [batch.parts.reduce(hull)], scene.frame,
                     shape => box = hull(box ?? shape, shape));
    }
    if (box) this.stage.flyTo(overlap(box, scene.frame), SELECTION_PITCHES, SELECTION_SHARE);
  }

  /** The rectangles on the screen, by colour, with the lower layers first and the cuts last. */
  rectsByColour(groups, camera) {
    const {scene: {style, frame, layers}, shown} = this;
    const bounds = overlap(grown(camera.box, LEAST_SELECTED_PIXELS / camera.scale), frame);
    const [metals, cuts] = [false, true].map(
        isCut => style.layers.filter((_, layer) => layers[layer].isCut === isCut));
    const colours = [style.muted, ...metals, ...cuts, style.removed, style.added];
    const rects = new Map(colours.map(colour => [colour, []]));
    for (const {batch, items} of groups) {
      // A net's pins show from any distance, since an open net has nothing else.
      const scale = batch.feature === 'pin' ? Infinity : camera.scale;
      const parts = batch.parts.filter(part => shown.showsPart(batch, part, scale));
      forEachShapeOf(this.scene, items, parts, bounds, shape => {
        const ofLayer = shown.has('changes') ? style.muted : style.layers[shape[4]];
        const colour = {added: style.added, removed: style.removed}[batch.feature] ?? ofLayer;
        rects.get(colour ?? style.muted)
            .push(camera.rect(overlap(shape, bounds), LEAST_SELECTED_PIXELS));
      });
    }
    return rects;
  }

  /** Each thing has its own outline, so that the two nets of a short can be told apart. */
  draw(context, camera) {
    if (this.things.length > 0) dim(context, camera, this.scene, SELECTION_DIMMING);
    for (const groups of this.things) {
      const rects = this.rectsByColour(groups, camera);
      context.fillStyle = 'white';
      for (const [left, top, width, height] of [...rects.values()].flat()) {
        context.fillRect(left - 1, top - 1, width + 2, height + 2);
      }
      for (const [colour, ofColour] of rects) {
        context.fillStyle = colour;
        for (const rect of ofColour) context.fillRect(...rect);
      }
    }
  }
}
