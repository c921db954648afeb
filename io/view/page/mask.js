/** The share of each pixel that some boxes cover, by which the finest wires keep their density. */
class Mask {
  constructor(width, height) {
    this.width = width;
    this.height = height;
    // A column and two rows to spare, so that every pixel has four neighbours.
    this.stride = width + 1;
    this.cover = new Float32Array(this.stride * (height + 2));
    this.rowStart = new Int32Array(height).fill(width);
    this.rowStop = new Int32Array(height);
  }

  indexOf(x, y) {
    return (y + 1) * this.stride + x;
  }

  add(left, top, right, bottom) {
    left = Math.max(left, 0);
    top = Math.max(top, 0);
    right = Math.min(right, this.width);
    bottom = Math.min(bottom, this.height);
    if (left >= right || top >= bottom) return;
    const {cover, rowStart, rowStop} = this;
    const first = left | 0, last = Math.ceil(right) - 1 | 0;
    const firstShare = Math.min(right, first + 1) - left;
    const lastShare = last > first ? right - last : 0;
    for (let y = top | 0; y < bottom; ++y) {
      const share = Math.min(bottom, y + 1) - Math.max(top, y);
      const row = this.indexOf(0, y);
      cover[row + first] += share * firstShare;
      for (let at = row + first + 1; at < row + last; ++at) cover[at] += share;
      cover[row + last] += share * lastShare;
      if (first < rowStart[y]) rowStart[y] = first;
      if (last >= rowStop[y]) rowStop[y] = last + 1;
    }
  }

  /** Tints RGBA pixels with the covered area, whose outline has `edgeOpacity`. */
  tint(pixels, [red, green, blue], opacity, edgeOpacity) {
    const {cover, stride} = this;
    for (let y = 0; y < this.height; ++y) {
      const row = this.indexOf(0, y), stop = this.rowStop[y];
      for (let x = this.rowStart[y]; x < stop; ++x) {
        const at = row + x, share = cover[at];
        if (share === 0) continue;
        const inside =
            Math.min(cover[at - 1], cover[at + 1], cover[at - stride], cover[at + stride], 1);
        const weight = Math.min(share, 1) * (edgeOpacity + inside * (opacity - edgeOpacity));
        const byte = 4 * (y * this.width + x);
        pixels[byte] += weight * (red - pixels[byte]);
        pixels[byte + 1] += weight * (green - pixels[byte + 1]);
        pixels[byte + 2] += weight * (blue - pixels[byte + 2]);
      }
    }
  }

  clear() {
    for (let y = 0; y < this.height; ++y) {
      this.cover.fill(0, this.indexOf(this.rowStart[y], y), this.indexOf(this.rowStop[y], y));
    }
    this.rowStart.fill(this.width);
    this.rowStop.fill(0);
  }
}
