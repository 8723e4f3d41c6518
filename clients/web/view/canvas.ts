/** A blank canvas in main memory, where many small copies are quick. */
export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`Can't make a canvas of ${width} × ${height} pixels.`);
  return context;
}

/** Multiplies every pixel by a colour. The canvas's own blending would get soft edges wrong. */
export function tint(context: CanvasRenderingContext2D, rgb: number): void {
  const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const { data } = image;
  for (let channel = 0; channel < 3; channel++) {
    const share = ((rgb >> (16 - 8 * channel)) & 255) / 255;
    for (let at = channel; at < data.length; at += 4) data[at] = (data[at] ?? 0) * share;
  }
  context.putImageData(image, 0, 0);
}
