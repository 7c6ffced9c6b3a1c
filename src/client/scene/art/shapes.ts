export const FULL_CIRCLE = Math.PI * 2;

/** Traced by hand, because `roundRect` is missing before Safari 16. */
export function roundedRect(x: number, y: number, width: number, height: number, radius: number): Path2D {
  const path = new Path2D();
  path.moveTo(x + radius, y);
  path.arcTo(x + width, y, x + width, y + height, radius);
  path.arcTo(x + width, y + height, x, y + height, radius);
  path.arcTo(x, y + height, x, y, radius);
  path.arcTo(x, y, x + width, y, radius);
  path.closePath();
  return path;
}

export function ellipse(x: number, y: number, radiusX: number, radiusY = radiusX): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, radiusX, radiusY, 0, 0, FULL_CIRCLE);
  return path;
}
