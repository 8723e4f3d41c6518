// What every section is made of.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { invitation } from "../../data/address.ts";
import type { Role } from "../../data/http.generated.ts";
import { siteName } from "../../data/site.ts";
import { linkTo } from "../control/address.ts";
import { type Polled, useAction, usePolling } from "../control/requests.ts";
import { type Api, pageSize } from "../data/api.ts";
import { moment } from "../data/formats.ts";

interface Parent {
  children?: ComponentChildren;
}

export function Heading({ title, children }: Parent & { title: string }) {
  useEffect(() => {
    document.title = `${title} · ${siteName.value} admin`;
  }, [title, siteName.value]);
  return (
    <header class="heading">
      <h1>
        <bdi>{title}</bdi>
      </h1>
      {children}
    </header>
  );
}

export function ErrorMessage({ text }: { text: string | undefined }) {
  return text ? (
    <p class="error" role="alert">
      {text}
    </p>
  ) : null;
}

export function Warnings({ of }: { of: string[] }) {
  return of.length > 0 ? (
    <ul class="lines warnings">
      {of.map((warning) => (
        <li key={warning}>{warning}</li>
      ))}
    </ul>
  ) : null;
}

export function When({ time }: { time: number }) {
  return <time dateTime={new Date(time).toISOString()}>{moment(time)}</time>;
}

export function RoleBadge({ of }: { of: Role | undefined }) {
  return of && of !== "visitor" ? <span class="badge role">{of}</span> : null;
}

/** A room that is gone goes by its id. */
export function RoomName({ api, room }: { api: Api; room: string }) {
  return <bdi title={room}>{api.roomNames.of(room) ?? room}</bdi>;
}

export function RoomLink({ api, room }: { api: Api; room: string }) {
  return (
    <a href={linkTo("rooms", room)}>
      <RoomName api={api} room={room} />
    </a>
  );
}

export function VisitLink({ room }: { room: string }) {
  return (
    <a href={invitation(new URL(".", location.href).href, room)} target="_blank">
      Visit
    </a>
  );
}

export interface PersonRef {
  id: string;
  name: string;
}

/** Whose dialog is open. */
export const chosenPerson = signal<PersonRef | undefined>(undefined);

export function choosePerson(person: PersonRef | undefined): void {
  chosenPerson.value = person;
}

export function PersonButton({ id, name }: PersonRef) {
  return (
    <button type="button" class="link" onClick={() => choosePerson({ id, name })}>
      <bdi>{name || id}</bdi>
    </button>
  );
}

interface ListProps<Item> {
  of: Polled<Item[]>;
  empty: string;
  /** Gives an `li`. */
  children(item: Item): ComponentChildren;
}

export function List<Item>({ of: { value, error }, empty, children }: ListProps<Item>) {
  return (
    <>
      <ErrorMessage text={error} />
      {value?.length === 0 && <p class="card empty">{empty}</p>}
      {value && value.length > 0 && <ul class="card list">{value.map(children)}</ul>}
    </>
  );
}

interface PagesProps<Item> extends Omit<ListProps<Item>, "of"> {
  load(before?: number): Promise<Item[]>;
}

/** A list that comes newest first, a page at a time. */
export function Pages<Item extends { id: number }>({ load, ...list }: PagesProps<Item>) {
  const [starts, setStarts] = useState<number[]>([]);
  const page = usePolling(() => load(starts.at(-1)), starts);
  const last = page.value?.[pageSize - 1]?.id;
  const turn = (next: number[]) => {
    setStarts(next);
    scrollTo(0, 0);
  };
  return (
    <>
      <List of={page} {...list} empty={starts.length > 0 ? "Nothing older." : list.empty} />
      <div class="row">
        {starts.length > 0 && (
          <button type="button" onClick={() => turn(starts.slice(0, -1))}>
            Newer
          </button>
        )}
        {last !== undefined && last !== starts.at(-1) && (
          <button type="button" onClick={() => turn([...starts, last])}>
            Older
          </button>
        )}
      </div>
    </>
  );
}

export function ActionButton({ work, children }: Parent & { work(): Promise<string> }) {
  const act = useAction();
  return (
    <>
      <button type="button" disabled={act.busy} onClick={() => act.run(work)}>
        {children}
      </button>
      <ErrorMessage text={act.error} />
    </>
  );
}

export function Dialog(props: Parent & { title: string; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <header class="heading">
        <h2>
          <bdi>{props.title}</bdi>
        </h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      {props.children}
    </dialog>
  );
}

/** A button for what can't be undone. Its children say what will be lost. */
export function ConfirmButton(props: Parent & { label: string; work(): Promise<string> }) {
  const [asking, setAsking] = useState(false);
  const act = useAction();
  return (
    <>
      <button type="button" class="danger" onClick={() => setAsking(true)}>
        {props.label}…
      </button>
      {asking && (
        <Dialog title={`${props.label}?`} onClose={() => setAsking(false)}>
          <p>{props.children} This can't be undone.</p>
          <ErrorMessage text={act.error} />
          <button
            type="button"
            class="primary danger"
            disabled={act.busy}
            onClick={() => act.run(props.work)}
          >
            {props.label}
          </button>
        </Dialog>
      )}
    </>
  );
}
