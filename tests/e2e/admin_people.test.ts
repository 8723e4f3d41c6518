import assert from "node:assert/strict";
import { test } from "node:test";
import { phone } from "../support/browser.ts";
import { adminToken } from "../support/plaza.ts";
import { call, personOf } from "../support/socket.ts";
import {
  assertFitsPhone,
  confirms,
  go,
  jwt,
  markup,
  open,
  press,
  refusalOf,
  sees,
  server,
  visitor,
} from "./admin_page.ts";

test("a moderator on a phone handles a report, and sees only their own sections", async (t) => {
  const [ada, bo] = [await visitor(t, {}), await visitor(t, { name: "Bo" })];
  await bo.ask({ type: "say", text: markup + "w".repeat(200) });
  await ada.ask({ type: "report", player: bo.you, reason: `${markup} spam` });
  const page = await open(t, await jwt("Mo", "moderator"), phone);

  await go(page, "Reports 1");
  assert.equal(page.url(), `${server.url}/town/admin#reports`);
  assert.equal(await page.getByRole("link", { name: /Attendance|Site|Audit/ }).count(), 0);
  await sees(page, `${markup} spam`);
  await sees(page, `${markup}www`);
  await assertFitsPhone(page);

  await press(page, "Bo");
  await page.getByLabel("Reason").fill("Calm down");
  assert.equal(await page.getByText(/Erase|Give role/).count(), 0);
  await press(page, "Mute Bo");
  const { reason, until } = await bo.next("sanction");
  assert.deepEqual([reason, Math.round((until - Date.now()) / 600_000)], ["Calm down", 1]);
  await confirms(page, "Bo is muted.");

  await press(page, "Bo");
  await press(page, "Lift the mute");
  assert.equal((await bo.next("sanction")).action, "unmute");
  await confirms(page, "The mute is lifted.");
  assert.equal(await page.getByRole("dialog").count(), 0);

  await press(page, "Bo");
  await page.getByRole("radio", { name: "Ban" }).tap();
  await page.getByLabel("How long").selectOption("For good");
  await press(page, "Ban Bo");
  assert.equal(await bo.closed, 4003);
  assert.match((await refusalOf({ token: bo.welcome.token })).message, /for good/);

  await press(page, "Resolve");
  await page.getByText("resolved", { exact: true }).waitFor();
  await page.getByRole("link", { name: "Reports", exact: true }).waitFor();
  await go(page, "Mutes and bans");
  await press(page, "Lift the ban");
  await sees(page, "Nobody is muted or banned.");
  await visitor(t, { token: bo.welcome.token });
});

test("an admin finds people, gives a role, kicks and erases, all in the audit log", async (t) => {
  for (let count = 0; count < 50; count++) {
    await call(server, "POST", "/api/announcements", { text: `Word ${count}.` });
  }
  const cy = await visitor(t, { name: "Cy 100% & co" });
  const page = await open(t, adminToken);
  await go(page, "People");
  await page.getByLabel("Name or id").fill("0% & C");
  await page.locator("li:only-child").waitFor();

  await press(page, "Cy 100% & co");
  await page.getByLabel("Role").selectOption("moderator");
  await press(page, "Give role");
  assert.equal((await cy.next("changed")).role, "moderator");
  await confirms(page, "was given the role moderator");

  const own = await open(t);
  await own.evaluate(
    (token) => localStorage.setItem("plaza:/town/:guest", token),
    cy.welcome.token,
  );
  await own.reload();
  await press(own, "Continue as Cy 100% & co");
  await sees(own, "in 1 room");

  await press(page, "Cy 100% & co");
  await page.getByRole("radio", { name: "Kick" }).check();
  await press(page, "Kick Cy 100% & co");
  assert.equal(await cy.closed, 4003);
  await confirms(page, "is kicked out");
  await press(page, "Cy 100% & co");
  await press(page, "Erase their data…");
  await press(page, "Erase their data");
  await sees(page, "Nobody was found.");

  await go(page, "Audit log");
  await sees(page, /Admin erased guest:/);
  await sees(page, /Admin kicked out guest:/);
  await press(page, "Older");
  await sees(page, "Word 0.");
});

test("rooms go by their names, and the end of a mute is in local time", async (t) => {
  const name = `${markup} Reading room`;
  const { id: room } = (await call(server, "POST", "/api/rooms", { template: "floor", name })).body;
  const [eve, fay] = [await visitor(t, { room }), await visitor(t, { name: "Fay", room })];
  await eve.ask({ type: "report", player: fay.you, reason: "Loud" });
  const reason = "Not until 2030-01-01 00:00:00 UTC";
  const mute = { action: "mute", seconds: 3600, reason };
  await call(server, "POST", `/api/people/${await personOf(server, fay)}/sanctions`, mute);
  const { until } = await fay.next("sanction");
  const timeZone = "Asia/Kathmandu";
  const page = await open(t, adminToken, { ...phone, timezoneId: timeZone });
  const row = (text: string) => page.getByRole("listitem").filter({ hasText: text });

  await go(page, "People");
  const link = row("Now in").filter({ hasText: "Fay" }).getByRole("link");
  assert.equal(await link.innerText(), name);
  assert.equal(await link.getAttribute("href"), `#rooms/${room}`);
  await go(page, "Reports");
  assert.equal(await row("Loud").getByRole("link").innerText(), name);

  await call(server, "PATCH", `/api/rooms/${room}/settings`, { "room.name": "Library" });
  await go(page, "Audit log");
  await sees(page, "made the room Library");
  const end = await page.evaluate(
    ([until, timeZone]) =>
      new Date(until).toLocaleString("en-US", {
        dateStyle: "medium",
        timeStyle: "short",
        timeZone,
      }),
    [until, timeZone],
  );
  assert.equal(await row("muted Fay").locator(".detail").innerText(), `until ${end}: ${reason}`);
  await assertFitsPhone(page);
});

test("a moderator is warned of a ban that isn't stored yet", async (t) => {
  await visitor(t, { name: "Di" });
  const page = await open(t, adminToken);
  await page.route("**/people/*/sanctions", (route) =>
    route.fulfill({ status: 202, json: { stored: false, message: "The disk is full." } }),
  );
  await go(page, "People");
  await press(page, "Di");
  await page.getByRole("radio", { name: "Ban" }).check();
  await press(page, "Ban Di");
  await sees(page, "Di is banned. This is in force, but not saved yet.");
  await press(page, "Dismiss");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("the badge counts old open reports too, and an erased reporter isn't named", async (t) => {
  const page = await open(t, adminToken);
  const reports = Array.from({ length: 600 }, (_, index) => ({
    ...{ id: 600 - index, at: 0, room: "room", person: "guest:1", name: "Pest", reason: "Rude" },
    ...{ reporter: "", reporter_name: "", lines: [], resolved: index % 100 !== 99 },
  }));
  await page.route("**/api/reports?*", (route) => {
    const query = new URL(route.request().url()).searchParams;
    const older = reports.filter(({ id }) => id < Number(query.get("before") ?? Infinity));
    return route.fulfill({ json: older.slice(0, Number(query.get("limit"))) });
  });
  await go(page, "Reports 6");
  await sees(page, "was reported by someone since erased");
});
