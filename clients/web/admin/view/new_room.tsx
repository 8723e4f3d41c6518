import { useState } from "preact/hooks";
import { linkTo } from "../control/address.ts";
import { submitHandler, useAction, usePolling } from "../control/requests.ts";
import type { Session } from "../control/session.ts";
import type { Api } from "../data/api.ts";
import { ErrorMessage, Heading, RoomLink, VisitLink } from "./parts.tsx";
import { useRoomChoice } from "./room_search.tsx";
import { UploadForm } from "./upload.tsx";
import { WorldForm } from "./world.tsx";

export function NewRoom({ session: { api, role }, part }: { session: Session; part?: string }) {
  const template = { id: "template", label: "From a template", view: <TemplateForm api={api} /> };
  const uploads = [
    { id: "map", label: "From a map", view: <UploadForm api={api} /> },
    { id: "world", label: "A whole world", view: <WorldForm api={api} /> },
  ];
  const parts = [template, ...(role === "admin" ? uploads : [])];
  const shown = parts.find(({ id }) => id === part) ?? template;
  return (
    <>
      <Heading title="New room" />
      <nav class="tabs" aria-label="Ways to make a room">
        {parts.map(({ id, label }) => (
          <a key={id} href={linkTo("new", id)} aria-current={id === shown.id ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {shown.view}
    </>
  );
}

function TemplateForm({ api }: { api: Api }) {
  const { value: templates, error } = usePolling(api.templates);
  const copied = useRoomChoice(api, "Or copy a room", "None");
  const [picked, setPicked] = useState<string>();
  const [made, setMade] = useState<string>();
  const template = copied.room?.id ?? picked ?? templates?.[0]?.id ?? "";
  const act = useAction();

  async function create(fields: FormData, form: HTMLFormElement): Promise<string> {
    const name = `${fields.get("name")}`.trim();
    const id = `${fields.get("id")}` || undefined;
    const room = await api.makeRoom({ template, name, id, listed: fields.has("listed") });
    api.roomNames.learn([{ id: room.id, name }]);
    setMade(room.id);
    for (const input of form.querySelectorAll<HTMLInputElement>("[name=name], [name=id]")) {
      input.value = "";
    }
    return `${name} is ready.`;
  }
  const pick = (id: string) => {
    setPicked(id);
    copied.reset();
  };

  return (
    <form
      class="card stack"
      onSubmit={submitHandler((...given) => act.run(() => create(...given)))}
    >
      <fieldset class="templates" aria-label="Template">
        {templates?.map(({ id, name, description, picture }) => (
          <label key={id} class="button">
            <input
              type="radio"
              name="template"
              checked={!copied.room && id === template}
              onChange={() => pick(id)}
            />
            {picture && <img src={picture} alt="" />}
            <bdi>{name}</bdi>
            <span class="hint">{description}</span>
          </label>
        ))}
      </fieldset>
      <div class="fields">
        {copied.menu}
        <label>
          Name
          <input name="name" required pattern=".*\S.*" maxLength={80} dir="auto" />
        </label>
        <label>
          Room id (optional)
          <input
            name="id"
            pattern="[a-z0-9\-]{1,32}"
            title="Up to 32 of a-z, 0-9 and -"
            autocapitalize="none"
          />
        </label>
      </div>
      <label class="check">
        <input type="checkbox" name="listed" defaultChecked />
        Show it in the list of rooms
      </label>
      <ErrorMessage text={act.error ?? error} />
      <button type="submit" class="primary" disabled={act.busy || !template}>
        Create the room
      </button>
      {made && (
        <output class="row inset">
          <p class="grow">
            The room <RoomLink api={api} room={made} /> is ready.
          </p>
          <VisitLink room={made} />
        </output>
      )}
    </form>
  );
}
