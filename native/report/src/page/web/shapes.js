// Shapes, sweeps, trails and the floor, drawn as glass over the skin.

class Pen {
  /** `inks` has the red, green and blue of each ink. */
  constructor(context, camera, inks) {
    Object.assign(this, { context, camera, inks });
    context.lineJoin = "round";
  }

  /** A grid that fades towards its rim. Returns the side of a square, in metres. */
  floor([x, z], height, reach) {
    const side = roundStep(reach / 6);
    const count = Math.ceil(reach / side);
    const corner = (i, k) =>
      this.camera.pixel([
        side * (Math.round(x / side) + i),
        height,
        side * (Math.round(z / side) + k),
      ]);
    for (let i = -count; i <= count; i++) {
      for (let k = -count; k <= count; k++) {
        const strength = 0.45 * (1 - (side * Math.hypot(i, k)) / reach);
        if (strength > 0)
          this.stroke(
            lineThrough([corner(i + 1, k), corner(i, k), corner(i, k + 1)]),
            "grey",
            strength,
          );
      }
    }
    return side;
  }

  shape(shape, pose, strength) {
    const points = this.pixelsOf(shape, pose);
    const outline = new Path2D();
    addRounded(outline, convexHull(points), shape.radius * this.camera.zoom);
    this.fill(outline, shape.ink, 0.16 * strength ** 2);
    this.stroke(outline, shape.ink, Math.min(0.9 * strength, 1), 1.2);
    const edges = new Path2D();
    for (const ends of shape.edges) edges.addPath(lineThrough(ends.map((end) => points[end])));
    this.stroke(edges, shape.ink, 0.35 * strength);
  }

  /** All that the shapes cover on their way through the poses, in one even tone. */
  sweep(shapes, poses, ink, strength) {
    const room = new Path2D();
    for (const shape of shapes) {
      const places = poses.map((pose) => this.pixelsOf(shape, pose));
      places.slice(1).forEach((place, index) => {
        addRounded(room, convexHull([...places[index], ...place]), shape.radius * this.camera.zoom);
      });
    }
    this.fill(room, ink, strength);
  }

  trail({ carrier, point, ink }, poses, strength, width) {
    const pixels = poses.map((pose) => this.camera.pixel(carried(pose, carrier, point)));
    this.stroke(lineThrough(pixels), ink, strength, width);
  }

  pixelsOf({ carrier, points }, pose) {
    return points.map((point) => this.camera.pixel(carried(pose, carrier, point)));
  }

  fill(path, ink, strength) {
    this.context.fillStyle = `rgb(${this.inks[ink].join(" ")} / ${strength})`;
    this.context.fill(path);
  }

  stroke(path, ink, strength, width = 1) {
    this.context.strokeStyle = `rgb(${this.inks[ink].join(" ")} / ${strength})`;
    this.context.lineWidth = width;
    this.context.stroke(path);
  }
}

function lineThrough(points) {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  return path;
}

/** Andrew's monotone chain. The corners come clockwise on the screen. */
function convexHull(points) {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turns = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) > 1e-3;
  const half = (along) => {
    const chain = [];
    for (const point of along) {
      while (chain.length > 1 && !turns(chain.at(-2), chain.at(-1), point)) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return points.length < 2 ? points : [...half(sorted), ...half(sorted.toReversed())];
}

/** Adds all within `radius` of a hull. */
function addRounded(path, hull, radius) {
  const outwards = (from, to) => Math.atan2(from[0] - to[0], to[1] - from[1]);
  const isPoint = hull.every(([x, y]) => Math.hypot(x - hull[0][0], y - hull[0][1]) < 0.01);
  const outline = new Path2D();
  hull.forEach((corner, index) => {
    const [before, after] = [hull.at(index - 1), hull[(index + 1) % hull.length]];
    const [from, to] = isPoint
      ? [0, 2 * Math.PI]
      : [outwards(before, corner), outwards(corner, after)];
    outline.arc(...corner, radius, from, to);
  });
  outline.closePath();
  path.addPath(outline);
}
