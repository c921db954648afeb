/** Slow enough to follow. */
const STEP_MS = 600;
const WINDOW_SHARE = 0.88;
/** Of the lines of earlier sweeps. */
const OLD_LINE_OPACITY = 0.45;
const REPLAY_DIMMING = 0.45;
const END_PIXELS = 7;

/**
 * Plays the searches of one net. Step 0 of a search shows its window and its two ends; then comes
 * a step for each sweep of probes, and a last one for the result.
 */
class Replay {
  constructor(scene, shown, stage) {
    Object.assign(this, {scene, shown, stage, timer: null});
    const {net, searches, searchCount} = scene.replay;
    this.menu = byId('replay-search');
    this.slider = byId('replay-step');
    byId('replay-net').textContent = scene.netNames[net];
    searches.forEach(({stage: name, pass, crossing}, index) => this.menu.add(new Option(
        `${index + 1}: ${name}, pass ${pass}${crossing ? '' : ', no path'}`)));
    if (searchCount > searches.length) {
      this.menu.add(element('option', {disabled: true},
                            `${number(searchCount - searches.length)} more are not kept`));
    }
    this.menu.onchange = () => this.open(this.menu.selectedIndex);
    this.slider.oninput = () => this.stepBy(0);
    byId('replay-back').onclick = () => this.stepBy(-1);
    byId('replay-on').onclick = () => this.stepBy(1);
    byId('replay-play').onclick = () => this.play(this.timer === null);
    byId('replay').hidden = false;
    this.open(Math.max(searches.findLastIndex(search => !search.crossing), 0));
  }

  open(index) {
    this.menu.selectedIndex = index;
    this.search = this.scene.replay.searches[index];
    this.slider.max = this.search.sweeps.length + 1;
    this.show(0);
    this.stage.flyTo(this.search.window, 0, WINDOW_SHARE);
  }

  show(step) {
    this.slider.value = step;
    this.step = this.slider.valueAsNumber;
    byId('replay-caption').textContent = this.caption();
    this.stage.redraw();
  }

  stepBy(steps) {
    this.play(false);
    this.show(this.slider.valueAsNumber + steps);
  }

  get isAtEnd() {
    return this.step > this.search.sweeps.length;
  }

  play(isOn) {
    clearInterval(this.timer);
    this.timer = null;
    byId('replay-play').textContent = isOn ? 'Pause' : 'Play';
    if (!isOn) return;
    if (this.isAtEnd) this.show(0);
    this.timer = setInterval(() => {
      this.show(this.step + 1);
      if (this.isAtEnd) this.play(false);
    }, STEP_MS);
  }

  caption() {
    const {scene, search: {window, cells, sweeps, source, target, crossing, isAbridged}} = this;
    if (this.step === 0) {
      const size = [0, 1].map(axis => lengthText(scene, window[axis + 2] - window[axis]));
      return `The window is ${size.join(' by ')}, with ${counted(cells, 'cell')}. ` +
          'Probes start at the source (●) and seek the target (□).';
    }
    if (!this.isAtEnd) {
      const {level, name, lines} = sweeps[this.step - 1];
      return `Level ${level}: ${name} (${number(lines.length)}).`;
    }
    const note = isAbridged ? ' There were too many lines to keep them all.' : '';
    if (crossing) {
      return `The crossing (◯) is on ${layerName(scene, crossing[4])} at ` +
          `${pointText(scene, centreOf(crossing))}. The path is traced back from there.${note}`;
    }
    const lacking = source.length === 0 ? 'source' : target.length === 0 ? 'target' : null;
    if (lacking) return `No path: the ${lacking} has no access point in this window.`;
    return `No path: every probe ended at an obstacle or at the window's edge.${note}`;
  }

  drawLines(context, camera, lines, pixels) {
    for (const line of lines) {
      if (!this.shown.has(line[4])) continue;
      const isPoint = line[0] === line[2] && line[1] === line[3];
      context.fillStyle = this.scene.style.layers[line[4]];
      context.fillRect(...camera.rect(line, isPoint ? 2 * pixels : pixels));
    }
  }

  drawEnds(context, camera) {
    Object.assign(context, {fillStyle: 'white', strokeStyle: 'white', lineWidth: 2});
    context.beginPath();
    for (const line of this.search.source) {
      context.roundRect(...camera.rect(grown(line, END_PIXELS / 2 / camera.scale)), END_PIXELS / 2);
    }
    context.fill();
    for (const line of this.search.target) {
      context.strokeRect(...camera.rect(grown(line, (END_PIXELS / 2 + 1) / camera.scale)));
    }
  }

  drawPath(context, camera) {
    const {path, crossing} = this.search;
    const pieces = path.slice(1).map((corner, i) => [...hull(corner, path[i]), corner[4]]);
    context.fillStyle = 'white';
    for (const piece of pieces) {
      context.fillRect(...camera.rect(grown(piece, 4 / camera.scale)));
    }
    this.drawLines(context, camera, pieces, 4);
    context.beginPath();
    context.arc(...camera.toScreen(...centreOf(crossing)), 2 * END_PIXELS, 0, 2 * Math.PI);
    context.stroke();
  }

  draw(context, camera) {
    byId('replay').hidden = !this.shown.has('replay');
    if (!this.shown.has('replay')) return;
    const {window, sweeps, crossing} = this.search;
    dim(context, camera, this.scene, REPLAY_DIMMING);
    context.strokeStyle = 'white';
    context.setLineDash([6, 4]);
    context.strokeRect(...camera.rect(overlap(window, grown(camera.box, 9 / camera.scale))));
    context.setLineDash([]);
    sweeps.slice(0, this.step).forEach(({lines}, index) => {
      const isNewest = index === this.step - 1;
      context.globalAlpha = isNewest ? 1 : OLD_LINE_OPACITY;
      this.drawLines(context, camera, lines, isNewest ? 2 : 1.5);
    });
    context.globalAlpha = 1;
    this.drawEnds(context, camera);
    if (this.isAtEnd && crossing) this.drawPath(context, camera);
  }
}
