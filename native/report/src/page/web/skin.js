// Meshes, posed and shaded here so that the page needs no graphics card.

/** Pixels drawn for each of the page's along each axis, which smooths the edges. */
const FINENESS = 2;
/** To the right, down and near. */
const LIGHT = [-0.38, -0.58, 0.72];
const PULL = 6;

class Part {
  constructor({ is_prop, vertex_count, pulls, faces }) {
    this.ink = is_prop ? "prop" : "skin";
    this.vertexCount = vertex_count;
    this.pulls = unpack(pulls);
    this.faces = Uint32Array.from(unpack(faces));
  }

  /** Three numbers for each vertex. */
  posed(pose) {
    const { pulls } = this;
    const points = new Float32Array(3 * this.vertexCount);
    for (let at = 0; at < pulls.length; at += PULL) {
      const point = carried(pose, pulls[at + 1], [pulls[at + 2], pulls[at + 3], pulls[at + 4]]);
      for (let axis = 0; axis < 3; axis++)
        points[3 * pulls[at] + axis] += pulls[at + 5] * point[axis];
    }
    return points;
  }

  /** About `count` of its vertices. */
  somePoints(pose, count) {
    const points = this.posed(pose);
    const stride = Math.ceil(this.vertexCount / count);
    const point = (_, index) => points.subarray(3 * stride * index, 3 * stride * index + 3);
    return Array.from({ length: Math.ceil(this.vertexCount / stride) }, point);
  }
}

/** Flat-shaded triangles with a depth buffer. */
class Picture {
  constructor(width, height) {
    this.canvas = html("canvas", { width: FINENESS * width, height: FINENESS * height });
    this.image = new ImageData(this.canvas.width, this.canvas.height);
    this.colours = new Uint32Array(this.image.data.buffer);
    this.nearness = new Float32Array(this.colours.length);
  }

  /** `inks` has the red, green and blue of each ink. Returns a canvas. */
  of(parts, pose, camera, inks) {
    this.colours.fill(0);
    this.nearness.fill(-Infinity);
    for (const part of parts) {
      const points = part.posed(pose);
      const seen = Array.from({ length: part.vertexCount }, (_, vertex) => {
        const point = points.subarray(3 * vertex, 3 * vertex + 3);
        const [x, y] = camera.pixel(point);
        return [FINENESS * x, FINENESS * y, FINENESS * camera.zoom * dot(point, camera.near)];
      });
      const { faces } = part;
      for (let at = 0; at < faces.length; at += 3) {
        this.fill(seen[faces[at]], seen[faces[at + 1]], seen[faces[at + 2]], inks[part.ink]);
      }
    }
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    return this.canvas;
  }

  /** Either side of a face is lit, as capes and mirrored parts need. */
  fill(a, b, c, [red, green, blue]) {
    const [ux, uy, uz, vx, vy, vz] = [
      b[0] - a[0],
      b[1] - a[1],
      b[2] - a[2],
      c[0] - a[0],
      c[1] - a[1],
      c[2] - a[2],
    ];
    const normal = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
    const area = normal[2];
    if (Math.abs(area) < 1e-6) return;
    const light =
      0.5 + 0.5 * Math.max(0, (Math.sign(area) * dot(normal, LIGHT)) / Math.hypot(...normal));
    const colour = (255 << 24) | ((blue * light) << 16) | ((green * light) << 8) | (red * light);

    const { colours, nearness } = this;
    const { width, height } = this.image;
    const [left, top] = [0, 1].map((axis) =>
      Math.max(0, Math.ceil(Math.min(a[axis], b[axis], c[axis]))),
    );
    const right = Math.min(width - 1, Math.max(a[0], b[0], c[0]));
    const bottom = Math.min(height - 1, Math.max(a[1], b[1], c[1]));
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const u = ((x - a[0]) * vy - (y - a[1]) * vx) / area;
        const v = ((y - a[1]) * ux - (x - a[0]) * uy) / area;
        if (u < 0 || v < 0 || u + v > 1) continue;
        const near = a[2] + u * uz + v * vz;
        if (near <= nearness[y * width + x]) continue;
        nearness[y * width + x] = near;
        colours[y * width + x] = colour;
      }
    }
  }
}
