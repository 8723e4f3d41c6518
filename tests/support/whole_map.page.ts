// Runs in the browser, for whole_map.ts.
import { downloadMap } from "../../clients/web/data/download.ts";
import { blankCanvas } from "../../clients/web/view/canvas.ts";
import { MapView } from "../../clients/web/view/map/map_view.ts";
import { createRenderer } from "../../clients/web/view/renderer.ts";

const pieceSize = 2048;

/** A room's whole map at its own size, on no background and with no one in it, as a PNG data URL. */
export async function drawWholeMap(room: string): Promise<string> {
  const map = new MapView(await downloadMap(room));
  const { width, height } = map.projection.bounds;
  const renderer = await createRenderer(document.createElement("canvas"), { backgroundAlpha: 0 });
  renderer.resize(Math.min(width, pieceSize), Math.min(height, pieceSize));
  const picture = blankCanvas(Math.ceil(width), Math.ceil(height));
  for (let y = 0; y < height; y += pieceSize) {
    for (let x = 0; x < width; x += pieceSize) {
      map.show({ x, y, width: renderer.width, height: renderer.height }, 0);
      map.root.position.set(-x, -y);
      renderer.render(map.root);
      picture.drawImage(renderer.canvas, x, y);
    }
  }
  map.destroy();
  renderer.destroy();
  return picture.canvas.toDataURL();
}
