// Meetings on a stand-in for Jitsi, and what the page says when it can't take calls.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { Caller, fakeDevices } from "../support/caller.ts";
import { smallRooms } from "../support/small_rooms.ts";
import { eventually, startGame } from "../support/visitor.ts";

const withSettings = (set: object) => ({ ...smallRooms, set: { ...smallRooms.set, ...set } });

const jitsiPage = `<!doctype html><script>
  navigator.mediaDevices.getUserMedia({ audio: true, video: true }).then(
    () => document.body.append("Has the devices"),
    (error) => document.body.append(error.name),
  );
</script><body>`;

test("a meeting on Jitsi", async (t) => {
  let joins = 0;
  const jitsi = createServer(({ url }, response) => {
    if (url?.includes("?jwt=")) joins++;
    response.writeHead(200, { "Content-Type": "text/html" }).end(jitsiPage);
  });
  await once(jitsi.listen(0, "127.0.0.1"), "listening");
  t.after(() => jitsi.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(jitsi.address() as AddressInfo).port}`;
  const settings = {
    "voice.jitsi_url": origin,
    "voice.jitsi_app_id": "plaza",
    "voice.jitsi_secret": "the-jitsi-secret-of-this-test-here",
  };
  const game = await startGame(t, withSettings(settings), [origin], fakeDevices);
  const name = "<i>Stand-up</i> & more";
  await game.api("PUT", "rooms/hall/places/corner", { tiles: [[0, 6, 3, 3]], meeting: name });
  const ada = await Caller.enter(game, "Ada", [4, 7]);
  const frame = ada.page.locator(".meeting iframe");

  await t.test("opens on walking in, with a token and the devices", async () => {
    await ada.turnOn();
    await ada.sees("Walk into a meeting to join it.");
    await ada.walkTo([1, 7]);
    await frame.contentFrame().getByText("Has the devices").waitFor();
    await ada.page.getByRole("heading", { name }).waitFor();
    assert.deepEqual(await ada.captured(), []);

    const { searchParams, hash } = new URL(`${await frame.getAttribute("src")}`);
    const claims = JSON.parse(
      `${Buffer.from(`${searchParams.get("jwt")}`.split(".")[1], "base64url")}`,
    );
    assert.equal(claims.context.user.name, "Ada");
    const options = new URLSearchParams(hash.slice(1));
    assert.equal(JSON.parse(`${options.get("config.localSubject")}`), name);
    assert.equal(options.get("config.p2p.enabled"), "false");
    assert.equal(options.get("config.startWithAudioMuted"), "true");
  });

  await t.test("isn't loaded again after a restart", async () => {
    const address = await frame.getAttribute("src");
    const first = await frame.elementHandle();
    await game.restart(() => ada.sees("Reconnecting…"));
    const isBack = () => ada.ask(({ client }) => client.status === "online" && !!client.meeting);
    await eventually(isBack, true);
    // A second load would reach Jitsi only later, but it shows in the page at once.
    assert.equal(
      await first.evaluate((one) => one.isConnected && one.getAttribute("src")),
      address,
    );
    assert.deepEqual([await frame.count(), joins], [1, 1]);
  });

  await t.test("closes on walking out", async () => {
    await ada.walkTo([7, 7]);
    await frame.waitFor({ state: "detached" });
  });

  await t.test("where there are calls too, one goes in speaking and comes out muted", async (t) => {
    const withCalls = withSettings({ ...settings, "voice.mode": "direct" });
    const office = await startGame(t, withCalls, [origin], fakeDevices);
    await office.api("PUT", "rooms/hall/places/corner", { tiles: [[0, 6, 3, 3]], meeting: name });
    const bo = await Caller.enter(office, "Bo", [4, 7]);
    await bo.turnOn();
    await bo.walkTo([1, 7]);
    const address = await bo.page.locator(".meeting iframe").getAttribute("src");
    assert.match(`${address}`, /startWithAudioMuted=false/);
    await bo.walkTo([7, 7]);
    assert.equal(await bo.button("Mute").getAttribute("aria-pressed"), "true");
  });
});

test("advice", async (t) => {
  const flags = [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream=deny",
    "--host-resolver-rules=MAP plaza.test 127.0.0.1",
  ];
  const game = await startGame(t, withSettings({ "voice.mode": "direct" }), [], flags);
  const ada = await game.visit("Ada", "hall", [5, 4]);

  await t.test("where permission is refused", async () => {
    await ada.press("Talk aloud");
    await ada.sees("This page isn't allowed to use your microphone.");
    assert.equal(await ada.button("Talk aloud").getAttribute("aria-pressed"), "false");
    assert.equal(await ada.ask(({ client }) => client.takesCalls), false);
  });

  await t.test("where there is no microphone, in place of the last", async () => {
    await ada.ask(() => {
      navigator.mediaDevices.getUserMedia = () =>
        Promise.reject(new DOMException("", "NotFoundError"));
    });
    await ada.press("Talk aloud");
    await ada.sees("No microphone was found.");
    assert.equal(await ada.page.locator(".lasting").count(), 1);
  });

  await t.test("where the page isn't on HTTPS", async () => {
    const bo = await game.open(`http://plaza.test:${game.port}/`);
    await bo.introduce("Bo");
    await bo.press("Talk aloud");
    await bo.sees("Browsers give a microphone only to pages on HTTPS.");
  });
});

test("a server without calls has no button for them", async (t) => {
  const game = await startGame(t, smallRooms);
  const ada = await game.visit("Ada", "hall", [5, 4]);
  await ada.button("People").waitFor();
  assert.equal(await ada.button("Talk aloud").count(), 0);
});
