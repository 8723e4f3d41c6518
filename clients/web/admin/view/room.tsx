import { useState } from "preact/hooks";
import { linkTo } from "../control/address.ts";
import { usePolling } from "../control/requests.ts";
import type { Session } from "../control/session.ts";
import type { Api } from "../data/api.ts";
import { counted } from "../data/formats.ts";
import { ChatControls } from "./chat.tsx";
import { type Crowd, HeatMap, LiveView } from "./live_view.tsx";
import { ErrorMessage, Heading, List, PersonButton, RoleBadge, VisitLink } from "./parts.tsx";
import { RoomBadges } from "./rooms.tsx";
import { RoomSettings } from "./settings.tsx";

const mostListed = 200;

export function Room({ session, room, part }: { session: Session; room: string; part?: string }) {
  const { api } = session;
  const { value, error } = usePolling(async () => ({ listed: await api.directory.find(room) }));
  const listed = value?.listed;
  if (!listed) return <ErrorMessage text={value ? `There is no room "${room}".` : error} />;

  const live = { id: "live", label: "Live", view: <Live api={api} room={room} /> };
  const parts = [
    live,
    { id: "heat", label: "Heat map", view: <HeatMap api={api} room={room} /> },
    { id: "chat", label: "Chat", view: <ChatControls api={api} room={room} /> },
  ];
  if (session.role === "admin") {
    parts.push({
      id: "settings",
      label: "Settings",
      view: <RoomSettings api={api} room={listed} />,
    });
  }
  const shown = parts.find(({ id }) => id === part) ?? live;
  return (
    <>
      <Heading title={listed.name}>
        <RoomBadges api={api} room={listed} />
        <VisitLink room={room} />
      </Heading>
      <nav class="tabs" aria-label="This room">
        {parts.map(({ id, label }) => (
          <a
            key={id}
            href={linkTo("rooms", room, id)}
            aria-current={id === shown.id ? "page" : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      {shown.view}
    </>
  );
}

async function crowdOf(api: Api, room: string): Promise<Crowd> {
  const { now, players } = await api.occupants(room);
  return { players, clockLead: now - performance.now() };
}

function Live({ api, room }: { api: Api; room: string }) {
  const [search, setSearch] = useState("");
  const { value: crowd, error } = usePolling(() => crowdOf(api, room), room, 700);
  const found = crowd?.players.filter(({ name }) =>
    name.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <div class="live">
      <LiveView api={api} room={room} crowd={crowd} />
      <section class="stack" aria-label="Who is here">
        <h2>
          {crowd && counted(crowd.players.filter(({ npc }) => !npc).length, "person", "people")}
        </h2>
        <input
          type="search"
          aria-label="Find someone here"
          placeholder="Find someone here"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <List of={{ value: found?.slice(0, mostListed), error }} empty="Nobody.">
          {({ id, person, name, role, connected, npc }) => (
            <li key={id}>
              {npc ? <bdi>{name}</bdi> : <PersonButton id={person} name={name} />}
              <RoleBadge of={role} />
              {npc && <span class="badge">character</span>}
              {!npc && !connected && <span class="badge">away</span>}
            </li>
          )}
        </List>
        {found && found.length > mostListed && (
          <p class="hint">And {found.length - mostListed} more.</p>
        )}
      </section>
    </div>
  );
}
