import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../../clients/web/data/camera.ts";

function cameraOn(mapSize: number): Camera {
  const camera = new Camera();
  camera.screen = { width: 800, height: 600 };
  const bounds = { x: 0, y: 0, width: mapSize, height: mapSize };
  camera.enter(bounds, { least: 0.25, usual: 1, most: 4 }, { x: 2000, y: 2000 });
  return camera;
}

test("zooming keeps what is under the pointer there, within its limits", () => {
  const camera = cameraOn(8000);
  camera.pan(30, 0);
  const pointer = { x: 100, y: 500 };
  const under = camera.toMap(pointer);
  camera.zoomBy(100, pointer);
  assert.equal(camera.zoom, 4);
  assert.deepEqual(camera.toScreen(under), pointer);
});

test("the map can't be dragged out of sight, and a small one stays in the middle", () => {
  const camera = cameraOn(8000);
  camera.pan(1e6, 1e6);
  assert.deepEqual(camera.toScreen({ x: 0, y: 0 }), { x: 200, y: 200 });
  assert.deepEqual(cameraOn(200).toScreen({ x: 100, y: 100 }), { x: 400, y: 300 });
});

test("following glides to its subject, and comes to rest", () => {
  const camera = cameraOn(8000);
  const subject = { x: 2300, y: 2000 };
  let frames = 0;
  while (camera.follow(subject, 16)) frames++;
  assert.ok(frames > 20 && frames < 120, `${frames} frames`);
  assert.ok(Math.abs(camera.toScreen(subject).x - 400) < 1);
});

test("after a drag the camera stays, until someone it waits for comes into view", () => {
  const camera = cameraOn(8000);
  camera.pan(-2000, 0);
  assert.equal(camera.follow({ x: 3900, y: 2000 }, 16), false);
  camera.mode.value = "waiting";
  assert.equal(camera.follow({ x: 2000, y: 2000 }, 16), false);
  assert.equal(camera.follow({ x: 3900, y: 2000 }, 16), true);
});
