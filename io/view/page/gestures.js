// The mouse, fingers and keys.

const ZOOM_STEP = 1.6;
/** A notch of the wheel is about 100 pixels, or 3 lines. */
const ZOOM_PER_WHEEL_PIXEL = 0.0025;
const PIXELS_PER_WHEEL_LINE = 33;
/** A press that moves no further is a click. */
const CLICK_PIXELS = 4;
const ARROW_PIXELS = 80;

/** The middle of the pressed pointers, and the distance between the first two. */
function gripOf(pointers) {
  const [a, b = a] = pointers.values();
  return {left: (a[0] + b[0]) / 2, top: (a[1] + b[1]) / 2,
          spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1};
}

/** `hover` and `click` get a place on the screen; `hover` gets none when the pointer leaves. */
function watchPointers(stage, hover, click) {
  const {canvas} = stage;
  const pointers = new Map();
  let travel = 0;
  const placeOf = event => [event.offsetX, event.offsetY];
  canvas.onpointerdown = event => {
    if (event.button !== 0 && event.button !== 1) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    travel = pointers.size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = event => {
    if (!pointers.has(event.pointerId)) return hover(placeOf(event));
    const from = gripOf(pointers);
    const to = gripOf(pointers.set(event.pointerId, placeOf(event)));
    travel += Math.hypot(to.left - from.left, to.top - from.top);
    const {camera} = stage;
    const scale = stage.limited(camera.scale * to.spread / from.spread);
    stage.moveTo(camera.pinned(camera.toScene(from.left, from.top), to.left, to.top, scale));
    hover(null);
  };
  canvas.onpointerup = event => {
    if (pointers.delete(event.pointerId) && travel <= CLICK_PIXELS) click(placeOf(event));
  };
  canvas.onpointercancel = event => pointers.delete(event.pointerId);
  canvas.onpointerleave = () => hover(null);
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const pixels = event.deltaY * (isInPixels ? 1 : PIXELS_PER_WHEEL_LINE);
    stage.zoom(Math.exp(-ZOOM_PER_WHEEL_PIXEL * pixels), ...placeOf(event));
    hover(null);
  }, {passive: false});
}

function watchKeysAndButtons(stage, deselect) {
  const pan = (east, north) => {
    const {x, y, scale} = stage.camera;
    const step = ARROW_PIXELS / scale;
    stage.moveTo(stage.camera.at(x + east * step, y + north * step, scale));
  };
  const zoomIn = byId('zoom-in').onclick = () => stage.zoom(ZOOM_STEP);
  const zoomOut = byId('zoom-out').onclick = () => stage.zoom(1 / ZOOM_STEP);
  const fit = byId('fit').onclick = () => stage.flyTo(stage.scene.frame);
  byId('deselect').onclick = deselect;
  const actions = {
    '+': zoomIn, '=': zoomIn, '-': zoomOut, f: fit, F: fit,
    '/': () => byId('search').focus(),
    ArrowLeft: () => pan(-1, 0), ArrowRight: () => pan(1, 0),
    ArrowDown: () => pan(0, -1), ArrowUp: () => pan(0, 1),
  };
  document.onkeydown = event => {
    if (event.key === 'Escape') return deselect();
    const isTaken = event.target.matches('#search, #replay-step, select');
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  };
}
