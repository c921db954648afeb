/** Painting gives way to input this often. */
const SLICE_MS = 12;
const FLIGHT_MS = 300;
/** Of the screen, when all is shown. */
const FIT_SHARE = 0.94;
/** Zooming ends where the frame is this share of its fitted size, or a pitch this many pixels. */
const LEAST_ZOOM = 0.25;
const MOST_PITCH_PIXELS = 1000;

/**
 * Owns the canvas and the camera. Each frame only moves the latest picture and draws the overlays,
 * so it is quick for any design; a sharp picture is painted between frames.
 */
class Stage {
  constructor(scene, shown) {
    this.scene = scene;
    this.painter = new Painter(scene, shown);
    this.canvas = byId('canvas');
    this.pitch = Math.min(...scene.layers.filter(layer => !layer.isCut).map(layer => layer.pitch));
    /** Functions of a context and a camera, from the bottom up. */
    this.overlays = [];
    this.picture = null;
    /** The last picture of the whole frame. It fills in around one of a part. */
    this.backdrop = null;
    this.flight = null;
    this.isStale = this.isPainting = this.wantsFrame = false;
    this.camera = new Camera(0, 0, 1, ...this.size()).fitted(scene.frame, FIT_SHARE);
    new ResizeObserver(() => {
      this.camera = this.camera.resized(...this.size());
      this.repaint();
    }).observe(this.canvas);
  }

  size() {
    return [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
  }

  limited(scale) {
    const least = LEAST_ZOOM * this.camera.fitted(this.scene.frame, FIT_SHARE).scale;
    return clamp(scale, least, Math.max(least, MOST_PITCH_PIXELS / this.pitch));
  }

  moveTo(camera) {
    this.flight = null;
    this.camera = camera;
    this.repaint();
  }

  zoom(factor, left = this.camera.width / 2, top = this.camera.height / 2) {
    const {camera} = this;
    this.moveTo(
        camera.pinned(camera.toScene(left, top), left, top, this.limited(camera.scale * factor)));
  }

  /** Shows the box, and at least so many pitches on each side of its middle. */
  flyTo(box, pitches = 0, share = FIT_SHARE) {
    const middle = centreOf(box);
    const wanted = hull(box, grown([...middle, ...middle], pitches * this.pitch));
    this.flight = {from: this.camera, wanted, share, start: performance.now()};
    this.redraw();
  }

  fly() {
    const {from, wanted, share, start} = this.flight;
    const part = Math.min((performance.now() - start) / FLIGHT_MS, 1);
    const eased = part * part * (3 - 2 * part);
    this.camera = from.resized(...this.size()).towards(this.camera.fitted(wanted, share), eased);
    if (part < 1) return this.redraw();
    this.moveTo(this.camera);
  }

  /** After a change to what is shown. */
  restyle() {
    this.backdrop = null;
    this.repaint();
  }

  async repaint() {
    this.isStale = true;
    this.redraw();
    if (this.isPainting) return;
    this.isPainting = true;
    while (this.isStale) {
      this.isStale = false;
      this.picture = await inSlices(this.painter.paint(this.camera));
      if (contains(this.picture.camera.box, this.scene.frame)) this.backdrop = this.picture;
      this.redraw();
    }
    this.isPainting = false;
  }

  redraw() {
    this.canvas.ariaBusy = 'true';
    if (this.wantsFrame) return;
    this.wantsFrame = true;
    requestAnimationFrame(() => {
      this.wantsFrame = false;
      if (this.flight) this.fly();
      this.drawFrame();
      this.canvas.ariaBusy = String(this.isPainting || this.wantsFrame);
    });
  }

  drawFrame() {
    const {canvas, camera} = this;
    const width = Math.ceil(camera.width * devicePixelRatio);
    const height = Math.ceil(camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    const context = canvas.getContext('2d', {alpha: false});
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = this.scene.style.background;
    context.fillRect(0, 0, camera.width, camera.height);
    if (!this.picture) return;
    for (const picture of new Set([this.backdrop ?? this.picture, this.picture])) {
      context.drawImage(picture.canvas, ...camera.rect(picture.camera.box));
    }
    for (const overlay of this.overlays) {
      context.save();
      overlay(context, camera);
      context.restore();
    }
    if (!byId('notice').hidden) performance.mark('first-draw');
    byId('notice').hidden = true;
  }
}

/** Runs a generator to its end, and lets the browser work in between. */
async function inSlices(steps) {
  for (let since = performance.now();;) {
    const {done, value} = steps.next();
    if (done) return value;
    if (performance.now() - since < SLICE_MS) continue;
    await new Promise(resolve => setTimeout(resolve));
    since = performance.now();
  }
}
