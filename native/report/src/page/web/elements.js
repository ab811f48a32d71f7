// Making elements, and reading the page's packed numbers.

/** Strings among the children become text, never markup. Absent children are left out. */
function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(element, { ink, ...attributes }, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  if (ink) element.style.setProperty("--ink", `var(--${ink})`);
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** The numbers of a `Packed`, row after row. */
function unpack({ low, step, bits }) {
  const bytes = atob(bits);
  const numbers = new Float32Array(bytes.length / 2);
  for (let index = 0; index < numbers.length; index++) {
    const column = index % low.length;
    const steps = bytes.charCodeAt(2 * index) + 256 * bytes.charCodeAt(2 * index + 1);
    numbers[index] = low[column] + step[column] * steps;
  }
  return numbers;
}

/** The same, as an array for each row. */
function unpackRows(packed) {
  const [numbers, width] = [unpack(packed), packed.low.length];
  const row = (_, index) => [...numbers.subarray(width * index, width * (index + 1))];
  return Array.from({ length: numbers.length / width }, row);
}

function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** 1, 2 or 5 times a power of ten, and no smaller than `least`. */
function roundStep(least) {
  const decade = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((factor) => factor * decade).find((step) => step >= least);
}

/** Calls `draw` once the element has a width, and whenever that changes. */
function whenSized(element, draw) {
  let drawnAt = 0;
  new ResizeObserver(() => {
    const width = element.clientWidth;
    // Drawing changes heights, which must not happen while sizes are being told.
    if (width > 0 && width !== drawnAt) requestAnimationFrame(() => draw(width));
    drawnAt = width;
  }).observe(element);
}
