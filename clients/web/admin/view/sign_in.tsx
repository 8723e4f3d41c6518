import { submitHandler } from "../control/requests.ts";
import { session, signIn, signInError, trustedGuest } from "../control/session.ts";
import { ErrorMessage, Heading } from "./parts.tsx";

export function SignIn() {
  const guest = trustedGuest.value;
  const continueAsGuest = () => {
    session.value = guest;
  };
  return (
    <main class="gate">
      {/* By POST, so that the token could never end up in a query. */}
      <form
        class="card stack"
        method="post"
        onSubmit={submitHandler((fields) => signIn(String(fields.get("token"))))}
      >
        <img src="art/icon.svg" alt="" />
        <Heading title="Sign in" />
        <label>
          Token
          <input name="token" type="password" autocomplete="current-password" required />
        </label>
        <p class="hint">
          The admin token, which <code>plaza admin-token</code> prints, or the JWT of a moderator or
          an admin. It is kept until this tab closes.
        </p>
        <ErrorMessage text={signInError.value} />
        <button type="submit" class="primary">
          Sign in
        </button>
        {guest && (
          <button type="button" onClick={continueAsGuest}>
            Continue as <bdi>{guest.name}</bdi>
          </button>
        )}
      </form>
    </main>
  );
}
