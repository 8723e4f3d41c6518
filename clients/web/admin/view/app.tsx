import { useEffect, useMemo } from "preact/hooks";
import { siteLogo, siteName } from "../../data/site.ts";
import { address, linkTo } from "../control/address.ts";
import { useReadings } from "../control/readings.ts";
import { confirmation, usePolling, warning } from "../control/requests.ts";
import { type Session, session, signOut } from "../control/session.ts";
import { mostReportsCounted } from "../data/api.ts";
import { Announce } from "./announce.tsx";
import { AttendanceSection } from "./attendance.tsx";
import { Audit } from "./audit.tsx";
import { Charts } from "./charts.tsx";
import { Chat } from "./chat.tsx";
import { NewRoom } from "./new_room.tsx";
import { choosePerson, chosenPerson, RoleBadge } from "./parts.tsx";
import { People } from "./people.tsx";
import { PersonDialog } from "./person.tsx";
import { Reports } from "./reports.tsx";
import { Room } from "./room.tsx";
import { Rooms } from "./rooms.tsx";
import { Sanctions } from "./sanctions.tsx";
import { Services } from "./services.tsx";
import { SignIn } from "./sign_in.tsx";
import { Site } from "./site.tsx";

export function App() {
  return session.value ? <Dashboard key={session.value} session={session.value} /> : <SignIn />;
}

function Dashboard({ session }: { session: Session }) {
  const { api } = session;
  const [wanted, room, part] = address.value;
  // Both are read all the time: one for its count, the other so that charts open with a past.
  const openReports = usePolling(api.countOpenReports).value;
  const readings = useReadings(api);
  useEffect(() => () => choosePerson(undefined), [address.value]);
  // A room may have been renamed since another section showed it.
  useMemo(() => api.roomNames.expire(), [wanted]);

  const rooms = {
    id: "rooms",
    label: "Rooms",
    view: room ? (
      <Room key={room} {...{ session, room, part }} />
    ) : (
      <Rooms api={api} reading={readings.value?.at(-1)} />
    ),
  };
  const sections = [
    rooms,
    { id: "new", label: "New room", view: <NewRoom session={session} part={room} /> },
    { id: "people", label: "People", view: <People api={api} /> },
    { id: "reports", label: "Reports", view: <Reports api={api} /> },
    { id: "sanctions", label: "Mutes and bans", view: <Sanctions api={api} /> },
    { id: "announce", label: "Announce", view: <Announce api={api} /> },
    { id: "chat", label: "Chat", view: <Chat api={api} /> },
    { id: "charts", label: "Charts", view: <Charts readings={readings} /> },
  ];
  if (session.role === "admin") {
    sections.push(
      { id: "attendance", label: "Attendance", view: <AttendanceSection api={api} /> },
      { id: "site", label: "Site", view: <Site api={api} /> },
      { id: "services", label: "Service tokens", view: <Services api={api} /> },
      { id: "audit", label: "Audit log", view: <Audit api={api} /> },
    );
  }
  const shown = sections.find(({ id }) => id === wanted) ?? rooms;
  const person = chosenPerson.value;

  return (
    <div class="desk">
      <aside>
        <p class="brand">
          <img src={siteLogo.value} alt="" /> <bdi>{siteName.value}</bdi>
        </p>
        <nav aria-label="Sections">
          {sections.map(({ id, label }) => (
            <a key={id} href={linkTo(id)} aria-current={id === shown.id ? "page" : undefined}>
              {label}
              {id === "reports" && !!openReports && (
                <span class="count">
                  {openReports > mostReportsCounted ? `${mostReportsCounted}+` : openReports}
                </span>
              )}
            </a>
          ))}
        </nav>
        <p class="caller">
          <bdi>{session.name}</bdi> <RoleBadge of={session.role} />
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        </p>
      </aside>
      <main>
        <Warning />
        {shown.view}
      </main>
      {person && <PersonDialog key={person.id} session={session} person={person} />}
      <output class="confirmation">{confirmation.value}</output>
    </div>
  );
}

function Warning() {
  if (!warning.value) return null;
  const dismiss = () => {
    warning.value = undefined;
  };
  return (
    <div class="error row pinned" role="alert">
      <p class="grow">{warning.value}</p>
      <button type="button" onClick={dismiss}>
        Dismiss
      </button>
    </div>
  );
}
