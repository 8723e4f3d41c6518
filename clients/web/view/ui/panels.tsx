import type { PlazaError } from "@plaza/sdk";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Choice } from "../../control/credentials.ts";
import type { Entrance } from "../../control/entrance.ts";
import type { Game, Panel } from "../../control/game.ts";
import { lookOf, outfitOf } from "../../data/looks.ts";
import { PasswordAttempts, type PasswordRefusal } from "../../data/passwords.ts";
import { site, siteName } from "../../data/site.ts";
import { storage } from "../../data/storage.ts";
import { explainName, words } from "../../data/words.ts";
import { Announce } from "./announce.tsx";
import { PasswordForm, TokenForm } from "./forms.tsx";
import { HostForm } from "./hosting.tsx";
import { IconButton } from "./icon.tsx";
import { Invite } from "./invite.tsx";
import { Menu } from "./menu.tsx";
import { PeopleList } from "./people_list.tsx";
import { PersonPanel } from "./person.tsx";
import { ProfileForm } from "./profile_form.tsx";
import { Rooms } from "./rooms.tsx";
import { SiteNotes } from "./site.tsx";

interface Props {
  game: Game;
  entrance: Entrance;
}

/** The open panel, as a modal dialog: the browser keeps the focus in it, and gives it back after. */
export function Panels({ game, entrance }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const panel = game.panel.value;
  useLayoutEffect(() => {
    dialog.current?.close();
    if (panel) dialog.current?.showModal();
  }, [panel]);
  const close = () => game.open(undefined);
  const [title, content] = panel ? contentOf(panel, { game, entrance }) : [];
  const isAboutSite = panel?.kind === "menu" || panel?.kind === "about";
  return (
    <dialog
      ref={dialog}
      class="card"
      data-panel={panel?.kind}
      aria-labelledby="panel-title"
      onClose={({ currentTarget }) => currentTarget.open || close()}
      onMouseDown={({ target }) => target === dialog.current && close()}
    >
      {panel && (
        <div class="panel stack" key={panel}>
          <header>
            {isAboutSite && site.value?.logo && <img class="logo" src={site.value.logo} alt="" />}
            <h2 id="panel-title" dir="auto">
              {title}
            </h2>
            <IconButton icon="close" label={words.close} onClick={close} />
          </header>
          {content}
        </div>
      )}
    </dialog>
  );
}

function contentOf(panel: Panel, { game, entrance }: Props): [string, ComponentChildren] {
  switch (panel.kind) {
    case "people":
      return [words.people, <PeopleList game={game} />];
    case "person":
      return [panel.player.name, <PersonPanel game={game} player={panel.player} />];
    case "rooms":
      return [words.rooms, <Rooms game={game} />];
    case "invite":
      return [words.invite, <Invite game={game} />];
    case "menu":
      return [site.value?.name ?? words.menu, <Menu game={game} entrance={entrance} />];
    case "profile":
      return [words.profile, <Profile game={game} entrance={entrance} />];
    case "about":
      return [siteName.value, <SiteNotes />];
    case "announce":
      return [words.announce, <Announce game={game} />];
    case "newRoom":
    case "ownRoom":
    case "groups":
    case "placeForm":
      return [words.hostPanels[panel.kind], <HostForm game={game} panel={panel} />];
    case "signIn":
      return [words.signInWithToken, <TokenForm submit={(token) => entrance.signIn(token)} />];
    case "password":
      return [
        words.passwordFor(game.session.roomNames.of(panel.room) ?? words.thisRoom),
        <Password game={game} {...panel} />,
      ];
  }
}

function Profile({ game, entrance }: Props) {
  const { me } = game.session;
  async function save({ name = me?.name, look }: Choice): Promise<void> {
    await game.client
      .setProfile(name === me?.name ? { look } : { name, look })
      .catch((error: PlazaError) => {
        throw new Error(explainName(error));
      });
    if (!entrance.member) [storage.name.value, storage.look.value] = [name, look];
    game.open(undefined);
  }
  const look = lookOf(outfitOf(me?.look, me?.id));
  return (
    <ProfileForm
      name={me?.name}
      asksName={!entrance.member?.name_given}
      focused
      look={look}
      action={words.save}
      submit={save}
    />
  );
}

function Password({ game, room, entry }: { game: Game; room: string; entry?: string }) {
  const attempts = useMemo(() => new PasswordAttempts(), [room]);
  const [answer, setAnswer] = useState<{ refusal: PasswordRefusal }>();
  const submit = (typed: string) =>
    game.visit(room, { entry, password: attempts.with(typed) }).catch((error: PlazaError) => {
      if (error.code !== "password") throw error;
      setAnswer({ refusal: attempts.refused(error) });
    });
  // Each refusal brings a new form, which is empty and has the focus.
  return <PasswordForm key={answer} {...answer} submit={submit} />;
}
