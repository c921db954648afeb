// Reads the scene that page.cpp packed into this file. A box is [left, bottom, right, top], and a
// shape is a box with its layer as a fifth number.

const NONE = -1;
/** Items that follow each other mostly lie together, so a query tests this many by one box. */
const BLOCK = 32;

async function unpack(name) {
  const text = atob(byId(`data-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream('deflate')));
}

async function readColumn(name, isRelative) {
  const bytes = new Uint8Array(await (await unpack(name)).arrayBuffer());
  const values = new Int32Array(bytes.length);
  let count = 0;
  for (let at = 0, before = 0; at < bytes.length;) {
    let code = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = bytes[at++];
      code |= (byte & 0x7f) << shift;
    }
    const value = before + ((code >>> 1) ^ -(code & 1));
    values[count++] = value;
    if (isRelative) before = value;
  }
  return values.subarray(0, count);
}

function blockBoxes({x, y, width, height}) {
  const boxes = new Int32Array(4 * Math.ceil(x.length / BLOCK));
  for (let first = 0, at = 0; first < x.length; first += BLOCK, at += 4) {
    let left = x[first], bottom = y[first], right = left, top = bottom;
    for (let i = first; i < Math.min(first + BLOCK, x.length); ++i) {
      left = Math.min(left, x[i]);
      bottom = Math.min(bottom, y[i]);
      right = Math.max(right, x[i] + width[i]);
      top = Math.max(top, y[i] + height[i]);
    }
    boxes.set([left, bottom, right, top], at);
  }
  return boxes;
}

/** Gives each coat the batches that it draws, with those of their parts that are on its layer. */
function linkCoats(scene) {
  for (const coat of scene.style.coats) {
    const isOnLayer = part => coat.layer === NONE || part[4] === coat.layer;
    coat.members = scene.batches
        .filter(batch => coat.features.includes(batch.feature))
        .map(batch => ({batch, parts: batch.parts.filter(isOnLayer)}))
        .filter(member => member.parts.length > 0);
  }
}

async function loadScene() {
  const [scene, x, y, width, height, net, cell] = await Promise.all([
    unpack('scene').then(response => response.json()),
    readColumn('x', true), readColumn('y', true),
    readColumn('width', false), readColumn('height', false),
    readColumn('net', true), readColumn('cell', true),
  ]);
  scene.items = {x, y, width, height, net, cell};
  scene.blocks = blockBoxes(scene.items);
  let first = 0;
  for (const batch of scene.batches) {
    batch.first = first;
    batch.stop = first += batch.count;
  }
  linkCoats(scene);
  return scene;
}

/** Calls `visit(left, bottom, right, top, item)` wherever one part of a batch touches the box. */
function forEachShape(scene, batch, part, box, visit) {
  const {items: {x, y, width, height}, blocks} = scene;
  const [addLeft, addBottom, addRight, addTop] = part;
  const left = box[0] - addRight, bottom = box[1] - addTop;
  const right = box[2] - addLeft, top = box[3] - addBottom;
  for (let block = Math.floor(batch.first / BLOCK); block * BLOCK < batch.stop; ++block) {
    const at = 4 * block;
    if (blocks[at] > right || blocks[at + 1] > top) continue;
    if (blocks[at + 2] < left || blocks[at + 3] < bottom) continue;
    const stop = Math.min((block + 1) * BLOCK, batch.stop);
    for (let i = Math.max(block * BLOCK, batch.first); i < stop; ++i) {
      const x0 = x[i], y0 = y[i], x1 = x0 + width[i], y1 = y0 + height[i];
      if (x0 > right || y0 > top || x1 < left || y1 < bottom) continue;
      visit(x0 + addLeft, y0 + addBottom, x1 + addRight, y1 + addTop, i);
    }
  }
}

/** The items whose `column`, 'net' or 'cell', has this value, as a list of {batch, items}. */
function itemsOf(scene, column, value) {
  const values = scene.items[column];
  return scene.batches.flatMap(batch => {
    const items = [];
    for (let i = batch.first; i < batch.stop; ++i) {
      if (values[i] === value) items.push(i);
    }
    return items.length > 0 ? {batch, items} : [];
  });
}

/** Calls `visit(shape)` wherever these parts of these items touch the box. */
function forEachShapeOf(scene, items, parts, box, visit) {
  const {x, y, width, height} = scene.items;
  for (const [left, bottom, right, top, layer] of parts) {
    for (const i of items) {
      const x0 = x[i] + left, x1 = x[i] + width[i] + right;
      const y0 = y[i] + bottom, y1 = y[i] + height[i] + top;
      if (x0 > box[2] || y0 > box[3] || x1 < box[0] || y1 < box[1]) continue;
      visit([x0, y0, x1, y1, layer]);
    }
  }
}
