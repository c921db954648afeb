// The check boxes for layers and features, which are also the legend.

const FEATURE_LABELS = {
  wire: 'Wires', via: 'Vias', cell: 'Cells', pin: 'Pins', power: 'Power',
  obstruction: 'Obstructions', dear: 'Dearer cells', violations: 'Violations',
  congestion: 'Congestion', changes: 'Changes', replay: 'Replay',
};

class Toggles {
  constructor(scene, shown, onChange) {
    Object.assign(this, {scene, shown, onChange, boxes: new Map()});
    const sweeps = scene.replay?.searches.flatMap(search => search.sweeps) ?? [];
    const shapes = [...scene.batches.map(batch => batch.parts), ...sweeps.map(each => each.lines)];
    const used = new Set(shapes.flat().map(shape => shape[4]));
    this.metals = [...scene.layers.keys()].filter(i => !scene.layers[i].isCut && used.has(i));
    byId('layers').append(...[...this.metals].reverse().map(layer => this.layerRow(layer)));

    const present = new Set([...scene.batches.map(batch => batch.feature), 'congestion']);
    if (scene.markers.length > 0) present.add('violations');
    for (const key of ['changes', 'replay']) {
      if (scene[key]) present.add(key);
    }
    for (const [key, label] of Object.entries(FEATURE_LABELS)) {
      if (!present.has(key)) continue;
      byId('features').append(element('label', {}, this.checkBox(key), label));
    }
  }

  checkBox(key) {
    const box = element('input', {type: 'checkbox', name: key, checked: this.shown.has(key),
                                  onchange: () => this.apply()});
    this.boxes.set(key, box);
    return box;
  }

  layerRow(layer) {
    const {scene} = this;
    const {wireLength} = scene.layers[layer];
    const name = layerName(scene, layer);
    const colour = scene.style.layers[layer];
    const share = wireLength / Math.max(1, ...scene.layers.map(each => each.wireLength));
    const bar = element('i', {style: `background: ${colour}; width: ${100 * share}%`});
    return element(
        'label', {}, this.checkBox(layer), swatch(colour),
        element('span', {className: 'name', title: name}, name),
        element('span', {className: 'share'}, bar),
        element('small', {}, wireLength > 0 ? lengthText(scene, wireLength) : ''),
        element('button', {title: 'Only this layer, or all again', onclick: () => this.solo(layer)},
                'only'));
  }

  solo(layer) {
    const isAlone = this.metals.every(each => this.shown.has(each) === (each === layer));
    for (const each of this.metals) this.boxes.get(each).checked = isAlone || each === layer;
    this.apply();
  }

  /** A cut shows with either of the metals that it joins. */
  apply() {
    const {hidden} = this.shown;
    hidden.clear();
    for (const [key, box] of this.boxes) {
      if (!box.checked) hidden.add(key);
    }
    for (const key of ['changes', 'replay']) {
      if (!this.boxes.has(key)) hidden.add(key);
    }
    this.scene.layers.forEach(({isCut}, layer) => {
      const joined = [this.metals.findLast(m => m < layer), this.metals.find(m => m > layer)];
      if (isCut && joined.every(m => m === undefined || hidden.has(m))) hidden.add(layer);
    });
    this.onChange();
  }
}
