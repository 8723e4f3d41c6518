import { PlazaError } from "@plaza/sdk";
import { signal } from "@preact/signals";
import { atLeast } from "../../data/roles.ts";
import { storage } from "../../data/storage.ts";
import { type Api, apiFor, messageOf } from "../data/api.ts";
import type { Caller } from "../http.generated.ts";

export interface Session extends Caller {
  api: Api;
}

export const session = signal<Session | undefined>(undefined);
/** Why the latest sign-in failed, or the session ended. */
export const signInError = signal<string | undefined>(undefined);
/** This browser's guest, if an admin has made them a moderator. They have no token to type. */
export const trustedGuest = signal<Session | undefined>(undefined);

async function sessionFor(token: string): Promise<Session> {
  // A header can carry nothing else.
  if (!/^[ -~]+$/.test(token)) throw new PlazaError("bad_token", "That isn't a token.");
  const caller = await apiFor(token).caller();
  if (!atLeast(caller.role, "moderator")) {
    const why = `This page is for moderators and admins, and that token is a ${caller.role}'s.`;
    throw new PlazaError("forbidden", why);
  }
  const api = apiFor(token, ({ message }) => {
    if (session.value?.api === api) signOut(message);
  });
  return { ...caller, api };
}

export async function signIn(token: string): Promise<void> {
  try {
    session.value = await sessionFor(token.trim());
    storage.signInToken.value = token.trim();
  } catch (error) {
    session.value = undefined;
    // The server takes what isn't its admin token for a JWT, and explains accordingly.
    const isMistyped =
      error instanceof PlazaError && error.code === "bad_token" && !token.includes(".");
    signInError.value = isMistyped ? "That isn't this server's admin token." : messageOf(error);
  }
}

export function signOut(reason?: string): void {
  storage.signInToken.value = undefined;
  signInError.value = reason;
  session.value = undefined;
}

export async function restoreSession(): Promise<void> {
  const [token, guest] = [storage.signInToken.value, storage.guestToken.value];
  if (token) await signIn(token);
  if (guest) trustedGuest.value = await sessionFor(guest).catch(() => undefined);
}
