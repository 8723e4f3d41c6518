import type { Entrance } from "../../control/entrance.ts";
import type { Game } from "../../control/game.ts";
import { atLeast } from "../../data/roles.ts";
import { site } from "../../data/site.ts";
import { words } from "../../data/words.ts";
import { HostButtons, NewRoomButton } from "./hosting.tsx";
import { SignInButton, SignOutButton } from "./sign_in.tsx";
import { hasSiteNotes } from "./site.tsx";

export function Menu({ game, entrance }: { game: Game; entrance: Entrance }) {
  const { name, lab, rules } = site.value ?? {};
  const role = game.session.role.value;
  const opener = (kind: "profile" | "about" | "announce" | "signIn", label: string) => (
    <button type="button" onClick={() => game.open({ kind })}>
      {label}
    </button>
  );
  const link = (href: string, label: string) => (
    <a class="button" href={href} target="_blank" rel="noopener">
      {label}
    </a>
  );
  return (
    <>
      {!entrance.member && <SignInButton entrance={entrance} />}
      {opener("profile", words.profile)}
      <HostButtons game={game} />
      <NewRoomButton game={game} />
      {hasSiteNotes() && opener("about", rules ? words.rules : words.about)}
      {atLeast(role, "moderator") && (
        <>
          {opener("announce", words.announce)}
          {link("admin#chat", words.chatControls)}
          {link("admin", words.adminPage)}
        </>
      )}
      {lab && (!name || role !== "visitor") && link("lab", words.lab)}
      {entrance.member ? (
        <SignOutButton entrance={entrance} />
      ) : (
        opener("signIn", words.signInWithToken)
      )}
      <p class="muted keys">{words.keys}</p>
    </>
  );
}
