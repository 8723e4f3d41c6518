import { useState } from "preact/hooks";
import type { Person } from "../../data/http.generated.ts";
import { usePolling } from "../control/requests.ts";
import { type Api, pageSize } from "../data/api.ts";
import { Heading, List, PersonButton, RoleBadge, RoomLink, When } from "./parts.tsx";

const memberPrefix = "member:";

function kindOf({ id }: Person): string {
  if (id === "admin") return "admin token";
  return id.startsWith(memberPrefix) ? "member" : "guest";
}

export function People({ api }: { api: Api }) {
  const [search, setSearch] = useState("");
  const people = usePolling(() => api.people(search), search);
  const isNewMember =
    search.startsWith(memberPrefix) &&
    search !== memberPrefix &&
    people.value?.every(({ id }) => id !== search);
  return (
    <>
      <Heading title="People" />
      <input
        type="search"
        aria-label="Name or id"
        placeholder="Name or id"
        onInput={(event) => setSearch(event.currentTarget.value.trim())}
      />
      <List of={people} empty="Nobody was found.">
        {(person) => (
          <li key={person.id}>
            <span class="row grow">
              <PersonButton id={person.id} name={person.name} />
              <RoleBadge of={person.role} />
              <span class="badge">{kindOf(person)}</span>
              {person.tags?.map((tag) => (
                <bdi key={tag} class="badge good">
                  {tag}
                </bdi>
              ))}
            </span>
            <Whereabouts api={api} person={person} />
          </li>
        )}
      </List>
      {people.value?.length === pageSize && (
        <p class="hint">These are the {pageSize} seen last. Search to find others.</p>
      )}
      {isNewMember && (
        <p class="hint">
          A member can get a role or a ban before their first visit:{" "}
          <PersonButton id={search} name="" />
        </p>
      )}
    </>
  );
}

export function Whereabouts({ api, person: { player, room, seen } }: { api: Api; person: Person }) {
  if (player !== undefined) {
    return (
      <span class="hint here">
        Now in <RoomLink api={api} room={room} />
      </span>
    );
  }
  return (
    <span class="hint">
      {seen ? (
        <>
          Seen <When time={seen} />
        </>
      ) : (
        "Never seen"
      )}
    </span>
  );
}
