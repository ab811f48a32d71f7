// A view without perspective, in which a ball is a circle and lengths can be compared.

/** Turn and tilt, in degrees from straight before the front. */
const VIEWS = { "¾": [-38, 16], Front: [0, 0], Side: [-90, 0], Top: [0, 90] };
const NEARLY_SIDE = -72;
/** Keeps the subject clear of the buttons, in pixels. */
const MARGIN = 36;

class Camera {
  constructor(ahead) {
    this.front = Math.atan2(ahead[0], ahead[2]);
    this.look(...VIEWS["¾"]);
  }

  look(turn, tilt) {
    [this.turn, this.tilt] = [turn, clamp(tilt, -30, 90)];
    const [yaw, pitch] = [this.front + (turn * Math.PI) / 180, (this.tilt * Math.PI) / 180];
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    this.right = [cos, 0, -sin];
    this.down = [sin * Math.sin(pitch), -Math.cos(pitch), cos * Math.sin(pitch)];
    this.near = [sin * Math.cos(pitch), Math.sin(pitch), cos * Math.cos(pitch)];
  }

  /** Takes the three-quarter view, unless one from nearer the side shows the balls wider. */
  lookAcross(balls) {
    const [turn, tilt] = VIEWS["¾"];
    const widthFrom = (other) => {
      this.look(other, tilt);
      return extent(balls.map(([point]) => dot(point, this.right))).length;
    };
    this.look(widthFrom(NEARLY_SIDE) > 1.15 * widthFrom(turn) ? NEARLY_SIDE : turn, tilt);
  }

  /** Zooms and shifts so that all the balls, each `[point, radius]`, fill a picture of this size. */
  frame(balls, width, height) {
    const [across, upright] = [this.right, this.down].map((axis) =>
      extent(
        balls.flatMap(([point, radius]) => [dot(point, axis) - radius, dot(point, axis) + radius]),
      ),
    );
    this.zoom = Math.min((width - MARGIN) / across.length, (height - 2 * MARGIN) / upright.length);
    this.shift = [width / 2 - this.zoom * across.middle, height / 2 - this.zoom * upright.middle];
  }

  pixel(point) {
    return [
      this.shift[0] + this.zoom * dot(point, this.right),
      this.shift[1] + this.zoom * dot(point, this.down),
    ];
  }
}

function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

function extent(values) {
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  return { middle: (low + high) / 2, length: Math.max(high - low, 1e-6) };
}
