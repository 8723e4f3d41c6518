import type { Act } from "../../data/http.generated.ts";
import type { Api } from "../data/api.ts";
import { detailOf, onPeople, onRooms, withoutTarget } from "../data/audit.ts";
import { Heading, Pages, PersonButton, RoomLink, When } from "./parts.tsx";

export function Audit({ api }: { api: Api }) {
  return (
    <>
      <Heading title="Audit log" />
      <Pages load={api.audit} empty="No moderator has acted yet.">
        {(act) => (
          <li key={act.id} class="top act">
            <p class="grow">
              <b>
                <bdi>{act.actor_name || act.actor}</bdi>
              </b>{" "}
              <Deed api={api} act={act} />
              <span class="detail hint" dir="auto">
                {detailOf(act)}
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

function Deed({ api, act: { action, target, target_name } }: { api: Api; act: Act }) {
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
        {onRooms[action]} {target ? <RoomLink api={api} room={target} /> : whole}
      </>
    );
  }
  return <>{withoutTarget[action] ?? `${action} ${target}`}</>;
}
