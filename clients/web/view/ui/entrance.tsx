import type { Entrance, EntranceScreen } from "../../control/entrance.ts";
import { randomLook } from "../../data/looks.ts";
import { storage } from "../../data/storage.ts";
import { words } from "../../data/words.ts";
import { PasswordForm, TokenForm } from "./forms.tsx";
import { ProfileForm } from "./profile_form.tsx";

/** The page before the game: the welcome, or why the visitor can't come in. */
export function EntranceView({ entrance }: { entrance: Entrance }) {
  const screen = entrance.screen.value;
  return (
    <div class="entrance">
      {screen.kind === "joining" ? (
        <output class="pill waiting">{words.joining}</output>
      ) : (
        <section class={`card stack ${screen.kind}`}>
          {screen.kind === "form" && <Welcome entrance={entrance} problem={screen.problem} />}
          {screen.kind === "outage" && <Outage entrance={entrance} {...screen} />}
          {screen.kind === "password" && <Password entrance={entrance} {...screen} />}
          {screen.kind === "refusal" && <Refusal entrance={entrance} {...screen} />}
        </section>
      )}
    </div>
  );
}

type Props<Kind> = { entrance: Entrance } & Omit<Extract<EntranceScreen, { kind: Kind }>, "kind">;

function Welcome({ entrance, problem }: Props<"form">) {
  return (
    <>
      <header>
        <img src="art/icon.svg" alt="" width="52" height="52" />
        <h1>Plaza</h1>
        <p class="muted">{words.tagline}</p>
      </header>
      <ProfileForm
        name={storage.name.value}
        look={storage.look.value ?? randomLook()}
        action={words.enter}
        problem={problem}
        submit={(name, look) => entrance.introduce(name, look)}
      />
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

function Password({ entrance, room, wrong }: Props<"password">) {
  return (
    <>
      <h1>{words.passwordFor(room ?? words.thisRoom)}</h1>
      <PasswordForm wrong={wrong} submit={(password) => entrance.enter(password)} />
      <Elsewhere entrance={entrance} />
    </>
  );
}

function Refusal({ entrance, code, title, text }: Props<"refusal">) {
  return (
    <>
      <div class="stack" role="alert">
        <h1>{title}</h1>
        <p dir="auto">{text}</p>
      </div>
      <button type="button" class="primary" onClick={() => entrance.enter()}>
        {code === "replaced" ? words.continueHere : words.tryAgain}
      </button>
      {["members_only", "no_room", "room_full"].includes(code) && <Elsewhere entrance={entrance} />}
      {["members_only", "forbidden"].includes(code) && (
        <details>
          <summary>{words.signIn}</summary>
          <TokenForm submit={(token) => entrance.signIn(token)} />
        </details>
      )}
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
