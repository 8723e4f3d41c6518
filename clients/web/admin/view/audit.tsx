import type { Act } from "../../data/http.generated.ts";
import { linkTo } from "../control/address.ts";
import type { Api } from "../data/api.ts";
import { Heading, Pages, PersonButton, When } from "./parts.tsx";

const onPeople: Record<string, string> = {
  mute: "muted",
  unmute: "lifted the mute of",
  kick: "kicked out",
  ban: "banned",
  unban: "lifted the ban of",
  role: "gave a role to",
  tags: "set the tags of",
  erase: "erased",
  "sign-out": "signed out",
};

const onRooms: Record<string, string> = {
  announce: "announced to",
  settings: "changed the settings of",
  upload: "uploaded a map for",
  remove: "removed the room",
  copy: "made the room",
  place: "changed a place in",
  file: "uploaded a file to",
  split: "split into groups those in",
  recall: "called the groups back to",
};

const withoutTarget: Record<string, string> = {
  resolve: "resolved a report",
  service: "changed the service tokens",
};

export function Audit({ api }: { api: Api }) {
  return (
    <>
      <Heading title="Audit log" />
      <Pages load={api.audit} empty="No moderator has acted yet.">
        {(act) => (
          <li key={act.id} class="top">
            <p class="grow">
              <b>
                <bdi>{act.actor_name || act.actor}</bdi>
              </b>{" "}
              <Deed act={act} />
              <span class="detail hint" dir="auto">
                {act.detail}
              </span>
            </p>
            <span class="hint">
              <When time={act.at} />
            </span>
          </li>
        )}
      </Pages>
    </>
  );
}

function Deed({ act: { action, target, target_name } }: { act: Act }) {
  if (action in onPeople) {
    return (
      <>
        {onPeople[action]} <PersonButton id={target} name={target_name} />
      </>
    );
  }
  if (action in onRooms) {
    const whole = action === "announce" ? "everyone" : "the site";
    return (
      <>
        {onRooms[action]} {target ? <a href={linkTo("rooms", target)}>{target}</a> : whole}
      </>
    );
  }
  return <>{withoutTarget[action] ?? `${action} ${target}`}</>;
}
