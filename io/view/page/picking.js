// What lies under the pointer.

/** How far a thin shape may be missed. */
const REACH_PIXELS = 3;
const TOOLTIP_OFFSET = 16;

/** Returns {marker}, or {batch, item, layer} for the uppermost shape, or null. */
function pick(scene, shown, camera, place) {
  const point = camera.toScene(...place);
  const around = pixels => grown([...point, ...point], pixels / camera.scale);
  const ring = around(RING_PIXELS);
  const marker = scene.markers.find(each => touches(each.box, ring) && shown.showsMarker(each));
  if (marker) return {marker};
  // A near miss of a wire counts for more than a hit on the cell or the strap under it.
  const isGround = coat => coat.leastPixels === 0 && !coat.features.includes('via');
  const coats = [...scene.style.coats].reverse();
  const routing = coats.filter(coat => !isGround(coat));
  const hitIn = (someCoats, box) => {
    let hit = null;
    someCoats.some(coat => {
      shown.forEachPart(coat, camera.scale, (batch, part) => {
        forEachShape(scene, batch, part, box, (x0, y0, x1, y1, item) => {
          hit = {batch, item, layer: part[4]};
        });
      });
      return hit;
    });
    return hit;
  };
  return hitIn(routing, around(0)) ?? hitIn(routing, around(REACH_PIXELS)) ??
      hitIn(coats.filter(isGround), around(0));
}

function showTooltip(scene, camera, hit, [left, top]) {
  const tooltip = byId('tooltip');
  const {name, facts} = hit.marker ? describeMarker(scene, hit.marker) : describeItem(scene, hit);
  tooltip.replaceChildren(element('strong', {}, name), element('p', {}, facts.join('\n')));
  tooltip.hidden = false;
  const beside = (at, size, room) => at + TOOLTIP_OFFSET + size < room ?
      at + TOOLTIP_OFFSET : Math.max(at - TOOLTIP_OFFSET - size, 0);
  tooltip.style.left = `${beside(left, tooltip.offsetWidth, camera.width)}px`;
  tooltip.style.top = `${beside(top, tooltip.offsetHeight, camera.height)}px`;
}

/** `place` is null when there is no pointer over the layout. */
function hover(scene, shown, camera, place) {
  byId('position').textContent = place ? pointText(scene, camera.toScene(...place)) : '';
  const hit = place && pick(scene, shown, camera, place);
  byId('tooltip').hidden = true;
  if (hit) showTooltip(scene, camera, hit, place);
}
