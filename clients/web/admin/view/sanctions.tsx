import type { Sanction } from "../../data/http.generated.ts";
import { confirmMeasure, usePolling } from "../control/requests.ts";
import type { Api } from "../data/api.ts";
import { moment } from "../data/formats.ts";
import { ActionButton, Heading, List, PersonButton } from "./parts.tsx";

export function Sanctions({ api }: { api: Api }) {
  const sanctions = usePolling(async () =>
    (await api.sanctions()).sort((a, b) => b.since - a.since),
  );
  return (
    <>
      <Heading title="Mutes and bans" />
      <List of={sanctions} empty="Nobody is muted or banned.">
        {(sanction) => (
          <li key={sanction.kind + sanction.person}>
            <PersonButton id={sanction.person} name={sanction.name} />
            <SanctionTerms api={api} sanction={sanction} />
          </li>
        )}
      </List>
    </>
  );
}

export function SanctionTerms(props: { api: Api; sanction: Sanction; onLifted?(): void }) {
  const { kind, reason, until, address } = props.sanction;
  const lift = async () => {
    const answer = await props.api.lift(props.sanction);
    props.onLifted?.();
    return confirmMeasure(`The ${kind} is lifted.`, answer);
  };
  return (
    <>
      <span class={kind === "ban" ? "badge bad" : "badge warning"}>
        {kind === "ban" ? "banned" : "muted"}
      </span>
      <span class="grow">
        <bdi>{reason}</bdi>
        <span class="detail hint">
          {until ? `until ${moment(until)}` : "for good"}
          {address && `, with guests from ${address}`}
        </span>
      </span>
      <ActionButton work={lift}>Lift the {kind}</ActionButton>
    </>
  );
}
