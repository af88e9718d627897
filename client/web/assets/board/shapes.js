// The few shapes that everything on the board is made of. Units are cells.

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} color
 */
export function disc(pen, x, y, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} color
 * @param {number} width
 */
export function ring(pen, x, y, radius, color, width) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/**
 * A rounded square around x, y.
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} side
 * @param {string} color
 */
export function block(pen, x, y, side, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x - side / 2, y - side / 2, side, side, 0.2);
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} color
 * @param {number} points
 */
export function star(pen, x, y, radius, color, points = 5) {
  pen.fillStyle = color;
  pen.beginPath();
  for (let i = 0; i < 2 * points; i++) {
    const reach = i % 2 ? radius * 0.48 : radius;
    const angle = (i * Math.PI) / points;
    pen.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {[number, number][]} points
 * @param {string} color
 * @param {number} width
 */
export function line(pen, points, color, width) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}
