// Runs in the browser, for whole_map.ts.
import { downloadMap } from "../../clients/web/data/download.ts";
import { intersection } from "../../clients/web/data/geometry.ts";
import { blankCanvas } from "../../clients/web/view/canvas.ts";
import { MapView } from "../../clients/web/view/map/map_view.ts";
import { CanvasPainter } from "../../clients/web/view/paint/canvas_painter.ts";
import { GpuPainter } from "../../clients/web/view/paint/gpu_painter.ts";

const pieceSize = 2048;

/** A room's whole map at its own size, on no background and with no one in it, as a PNG data URL. */
export async function drawWholeMap(room: string, webgl: boolean): Promise<string> {
  const map = new MapView(await downloadMap(room));
  const { width, height } = map.projection.bounds;
  const gpu = webgl ? await GpuPainter.create({ backgroundAlpha: 0 }) : undefined;
  const painter = gpu ?? new CanvasPainter();
  const picture = blankCanvas(Math.ceil(width), Math.ceil(height));
  for (let y = 0; y < height; y += pieceSize) {
    for (let x = 0; x < width; x += pieceSize) {
      const piece = intersection(
        { x, y, width: pieceSize, height: pieceSize },
        map.projection.bounds,
      );
      map.show(piece, 0);
      map.root.position.set(-x, -y);
      painter.resize(piece.width, piece.height, 1);
      painter.paint(map.root, "transparent");
      picture.drawImage(painter.canvas, x, y);
    }
  }
  map.destroy();
  gpu?.destroy();
  return picture.canvas.toDataURL();
}
