const grown = (box, by) => [box[0] - by, box[1] - by, box[2] + by, box[3] + by];
const hull = (a, b) =>
    [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
const overlap = (a, b) =>
    [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
const touches = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
const contains = (a, b) => a[0] <= b[0] && a[1] <= b[1] && b[2] <= a[2] && b[3] <= a[3];
const widthOf = box => Math.min(box[2] - box[0], box[3] - box[1]);
const centreOf = box => [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
