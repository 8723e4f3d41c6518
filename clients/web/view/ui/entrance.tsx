import type { Entrance } from "../../control/entrance.ts";
import type { EntranceScreen } from "../../control/screens.ts";
import { randomLook } from "../../data/looks.ts";
import { site } from "../../data/site.ts";
import { storage } from "../../data/storage.ts";
import { words } from "../../data/words.ts";
import { PasswordForm } from "./forms.tsx";
import { ProfileForm } from "./profile_form.tsx";
import { SignInButton, SignOutButton, TokenSignIn } from "./sign_in.tsx";
import { hasSiteNotes, SiteHeader, SiteNotes } from "./site.tsx";

/** The page before the game: the welcome, or why the visitor can't come in. */
export function EntranceView({ entrance }: { entrance: Entrance }) {
  const screen = entrance.screen.value;
  return (
    <div class="entrance">
      {screen.kind === "starting" || screen.kind === "joining" ? (
        <output class={`pill waiting ${screen.kind}`}>{words.joining}</output>
      ) : (
        <section class={`card stack ${screen.kind}`}>
          {screen.kind === "form" && <Welcome entrance={entrance} {...screen} />}
          {screen.kind === "outage" && <Outage entrance={entrance} {...screen} />}
          {screen.kind === "password" && <Password entrance={entrance} {...screen} />}
          {screen.kind === "refusal" && <Refusal entrance={entrance} {...screen} />}
        </section>
      )}
    </div>
  );
}

type Props<Kind> = { entrance: Entrance } & Omit<Extract<EntranceScreen, { kind: Kind }>, "kind">;

function Welcome({ entrance, problem, note }: Props<"form">) {
  const { member, signInAddress } = entrance;
  const hasForm = member || site.value?.guests;
  const hasSignIn = !member && signInAddress;
  const closed = signInAddress ? words.signInFirst : words.errors.no_guests;
  const greeting = member?.name ? words.hello(member.name) : words.tagline;
  // With a provider, the form has a caption of its own.
  const tagline = hasForm ? (hasSignIn ? undefined : greeting) : closed;
  return (
    <>
      <SiteHeader tagline={tagline} />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {note && <output class="note">{note}</output>}
      <SiteNotes />
      {hasSignIn && <SignInButton entrance={entrance} />}
      {hasSignIn && hasForm && <p class="muted divider">{words.orAsGuest}</p>}
      {hasForm ? (
        <ProfileForm
          name={member ? "" : storage.name.value}
          asksName={!member?.name}
          focused={!hasSiteNotes()}
          look={member?.look || (storage.look.value ?? randomLook())}
          action={words.enter}
          secondary={Boolean(hasSignIn)}
          submit={(choice) => entrance.introduce(choice)}
        />
      ) : (
        <TokenSignIn entrance={entrance} />
      )}
      {member && <SignOutButton entrance={entrance} />}
    </>
  );
}

function Outage({ entrance, cause }: Props<"outage">) {
  const { title, text } = words.outages[cause];
  return (
    <>
      <div class="stack" role="alert">
        <h1>{title}</h1>
        <p>{text}</p>
        <p>{words.keepsTrying}</p>
      </div>
      <button type="button" class="primary" onClick={() => entrance.retryNow()}>
        {words.tryAgain}
      </button>
    </>
  );
}

function Password({ entrance, room, refusal }: Props<"password">) {
  return (
    <>
      <h1>{words.passwordFor(room ?? words.thisRoom)}</h1>
      <PasswordForm refusal={refusal} submit={(password) => entrance.enter(password)} />
      <Elsewhere entrance={entrance} />
    </>
  );
}

function Refusal({ entrance, code, title, text }: Props<"refusal">) {
  const wantsMember = ["members_only", "forbidden"].includes(code);
  const hasSignIn = wantsMember && entrance.signInAddress;
  // A banned member's session can't be read, but on a shared computer it has to be ended.
  const hasSignOut = code === "banned" && storage.signInTrace.value?.ends;
  return (
    <>
      <div class="stack" role="alert">
        <h1>{title}</h1>
        <p dir="auto">{text}</p>
      </div>
      {hasSignIn ? (
        <SignInButton entrance={entrance} />
      ) : (
        <button type="button" class="primary" onClick={() => entrance.enter()}>
          {code === "replaced" ? words.continueHere : words.tryAgain}
        </button>
      )}
      {["members_only", "no_room", "room_full"].includes(code) && <Elsewhere entrance={entrance} />}
      {wantsMember && <TokenSignIn entrance={entrance} />}
      {hasSignOut && <SignOutButton entrance={entrance} />}
    </>
  );
}

function Elsewhere({ entrance }: { entrance: Entrance }) {
  return (
    <button type="button" onClick={() => entrance.enterElsewhere()}>
      {words.goElsewhere}
    </button>
  );
}
