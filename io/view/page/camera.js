/** Maps the scene to a screen of `width` by `height` pixels. Moving it makes a new one. */
class Camera {
  /** `scale` is in pixels for each unit of the scene; (x, y) is at the middle of the screen. */
  constructor(x, y, scale, width, height) {
    Object.assign(this, {x, y, scale, width, height});
  }

  toScreen(x, y) {
    return [this.width / 2 + (x - this.x) * this.scale,
            this.height / 2 - (y - this.y) * this.scale];
  }

  toScene(left, top) {
    return [this.x + (left - this.width / 2) / this.scale,
            this.y - (top - this.height / 2) / this.scale];
  }

  /** All that it sees. */
  get box() {
    return [...this.toScene(0, this.height), ...this.toScene(this.width, 0)];
  }

  /** A box as the canvas takes it, with no side under `least` pixels. */
  rect(box, least = 0) {
    const [left, top] = this.toScreen(...centreOf(box));
    const width = Math.max((box[2] - box[0]) * this.scale, least);
    const height = Math.max((box[3] - box[1]) * this.scale, least);
    return [left - width / 2, top - height / 2, width, height];
  }

  at(x, y, scale) {
    return new Camera(x, y, scale, this.width, this.height);
  }

  resized(width, height) {
    return new Camera(this.x, this.y, this.scale, width, height);
  }

  /** Shows the box on this share of the screen. */
  fitted(box, share) {
    const scale = Math.min(this.width / Math.max(box[2] - box[0], 1),
                           this.height / Math.max(box[3] - box[1], 1));
    return this.at(...centreOf(box), share * scale);
  }

  /** Has the point of the scene at this place on the screen. */
  pinned([x, y], left, top, scale) {
    return this.at(x - (left - this.width / 2) / scale, y + (top - this.height / 2) / scale, scale);
  }

  /** A part of the way to another camera, along which no point swings out of sight and back. */
  towards(other, part) {
    const scale = this.scale * (other.scale / this.scale) ** part;
    const span = 1 / other.scale - 1 / this.scale;
    const way = Math.abs(span * scale) < 1e-6 ? part : (1 / scale - 1 / this.scale) / span;
    return this.at(this.x + way * (other.x - this.x), this.y + way * (other.y - this.y), scale);
  }
}
