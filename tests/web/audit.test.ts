import assert from "node:assert/strict";
import { test } from "node:test";
import { detailOf } from "../../clients/web/admin/data/audit.ts";

test("the audit log names settings and their values as the forms do", () => {
  const cases = [
    [
      "settings",
      "room.listed=false, walk.crowd=solid",
      "In the list of rooms: off · Crowds: Always go round each other",
    ],
    [
      "settings",
      "site.rules=Be kind,\nbe brief, a=b, site.welcome=",
      "Rules: Be kind,\nbe brief, a=b · Welcome: (empty)",
    ],
    [
      "settings",
      "chat.whispers=(default), room.newer=1",
      "Allow whispers: (default) · room.newer=1",
    ],
    ["settings", "site.logo", "Logo"],
    ["upload", "yard.tmj, room.name=true", "yard.tmj · Name: true"],
    ["announce", "room.listed=false", "room.listed=false"],
  ] as const;
  for (const [action, detail, shown] of cases) assert.equal(detailOf({ action, detail }), shown);
});
