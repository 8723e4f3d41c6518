import {
  backoffMs,
  Client,
  type JoinOptions,
  type PlazaError,
  type SanctionEvent,
} from "@plaza/sdk";
import { batch, signal } from "@preact/signals";
import {
  type Account,
  currentAccount,
  endSession,
  signInWith,
  takeRenewal,
} from "../data/account.ts";
import { type Destination, queryOf, readAddress } from "../data/address.ts";
import { directoryFor } from "../data/directory.ts";
import { download } from "../data/download.ts";
import { MapPreload } from "../data/map_preload.ts";
import { whyNoSocket } from "../data/outage.ts";
import { PasswordAttempts, type PasswordRefusal } from "../data/passwords.ts";
import { isFramed, loadSite, signInAddress, site, takeSignInFailure } from "../data/site.ts";
import { ownToken, storage } from "../data/storage.ts";
import { explain, explainName, explainSignInFailure, words } from "../data/words.ts";
import type { Stage } from "../view/stage.ts";
import {
  type Choice,
  credentialsOf,
  forgetVisitor,
  isMember,
  rememberGuest,
} from "./credentials.ts";
import { Game } from "./game.ts";
import { forgetTabRoomUnlessLocked, goalOf } from "./goal.ts";
import {
  type EntranceScreen,
  passwordScreen,
  refusalScreen,
  sanctionScreen,
  signedInElsewhereScreen,
} from "./screens.ts";

/** Refusals that waiting may mend. */
const transientErrors = ["disconnected", "unavailable", "rate_limited"];

/** Gets a visitor in, as a guest or signed in, and takes over again when a stay ends. */
export class Entrance {
  readonly screen = signal<EntranceScreen>({ kind: "starting" });
  /** While there is one, no entrance screen is shown. */
  readonly game = signal<Game | undefined>(undefined);
  readonly #stage: () => Promise<Stage>;
  /** As the server last told. */
  #account?: Account;
  /** Where an invitation, or the visitor's own choice, leads. */
  #destination: Destination;
  /** Each of these three lasts until it is used. */
  #choice?: Choice;
  #preload?: MapPreload;
  #signInFailure = takeSignInFailure();
  #failures = 0;
  #passwords = new PasswordAttempts();
  #retry?: { timer: ReturnType<typeof setTimeout>; password?: string };

  constructor(stage: () => Promise<Stage>) {
    const { destination, token } = readAddress(location.href);
    this.#stage = stage;
    this.#destination = destination;
    if (token) {
      storage.signInToken.value = token;
      history.replaceState(null, "", location.pathname + location.search);
    }
    void this.#getReady();
    addEventListener("online", () => this.retryNow());
    void this.#join();
  }

  /** The member or admin who is signed in, if any. */
  get member(): Account | undefined {
    return isMember(this.#account) ? this.#account : undefined;
  }

  /** Leads to the provider, if there is one, and back to where the visitor is or was going. */
  get signInAddress(): string | undefined {
    return signInAddress(queryOf(this.game.value?.place ?? goalOf(this.#destination)));
  }

  /** Enters with what the form has asked for. The form has told of attendance, too. */
  introduce(choice: Choice): void {
    this.#choice = choice;
    storage.toldOfAttendance.value = site.value?.attendance?.keep_days;
    if (!this.member) {
      storage.signInTrace.value = undefined;
      storage.name.value = choice.name;
      storage.look.value = choice.look;
    }
    void this.enter();
  }

  async enter(password?: string): Promise<void> {
    this.game.value?.end();
    this.#show({ kind: "joining" });
    if (password === undefined) this.#passwords = new PasswordAttempts();
    await this.#join(password && this.#passwords.with(password));
  }

  /** Cuts short the wait during an outage. */
  retryNow(): void {
    const retry = this.#retry;
    if (!retry) return;
    clearTimeout(retry.timer);
    this.#retry = undefined;
    void this.#join(retry.password);
  }

  /** Enters a room that is open to anyone and has space. */
  async enterElsewhere(): Promise<void> {
    // At once, or a second click would bring in a twin.
    this.#show({ kind: "joining" });
    const room = await directoryFor(ownToken())
      .findOpenRoom()
      .catch(() => undefined);
    this.#destination = { room: room?.id };
    storage.tabRoom.value = undefined;
    await this.enter();
  }

  /** Rejects if the server doesn't know the token. Otherwise comes back with it, on the same tile. */
  async signIn(token: string): Promise<void> {
    await signInWith(token);
    this.#destination = this.game.value?.place ?? this.#destination;
    this.#choice = undefined;
    await this.enter();
  }

  /** Rejects if the server wasn't reached: the session then goes on. */
  async signOut(): Promise<void> {
    const providerSignOut = await endSession();
    this.game.value?.end();
    this.#account = this.#choice = undefined;
    this.#show(
      providerSignOut && !isFramed()
        ? { kind: "joining" }
        : { kind: "form", note: words.signedOut },
    );
    if (providerSignOut) open(providerSignOut, isFramed() ? "_blank" : "_self");
  }

  /** Uses the time in which a name is typed. What fails here is tried again on entering. */
  async #getReady(): Promise<void> {
    this.#preload = new MapPreload(goalOf(this.#destination).room ?? storage.lastRoom.value);
    const loading = this.#stage().catch(() => undefined);
    const [stage, files] = await Promise.all([loading, this.#preload.files]);
    if (files) stage?.prepare(files);
  }

  async #join(typedPassword?: string): Promise<void> {
    try {
      const credentials = await this.#identify();
      if (!credentials) return;
      if (this.screen.value.kind === "starting") this.#show({ kind: "joining" });
      const [stage] = await Promise.all([this.#stage(), forgetTabRoomUnlessLocked()]);
      const goal = goalOf(this.#destination);
      const password = typedPassword ?? goal.password;
      this.#admit(await Client.join(".", { ...goal, ...credentials, password }), stage, password);
    } catch (error) {
      this.#refused(error as PlazaError, typedPassword);
    }
  }

  /** What to join with. If the visitor has to say or do something first, it shows the form. */
  async #identify(): Promise<JoinOptions | undefined> {
    const [loaded, found] = await Promise.allSettled([loadSite(), currentAccount()]);
    if (loaded.status === "rejected") throw loaded.reason;
    this.#account = found.status === "fulfilled" ? found.value : undefined;
    const failure = this.#signInFailure;
    this.#signInFailure = undefined;

    if (failure !== undefined && !this.member) {
      this.#show({ kind: "form", problem: explainSignInFailure(failure) });
    } else if (found.status === "rejected") {
      if (!["bad_token", "forbidden"].includes(found.reason.code)) throw found.reason;
      this.#show({ kind: "form", problem: explain(found.reason) });
    } else if (!this.member && storage.signInTrace.value) {
      this.#offerSignIn(Date.now());
    } else {
      const credentials = credentialsOf(this.#account, this.#choice);
      if (credentials) return credentials;
      this.#show({ kind: "form" });
    }
    return undefined;
  }

  /** A member whose session is over never becomes a guest without choosing to. */
  #offerSignIn(now: number): void {
    const address = this.signInAddress;
    const note = storage.signInTrace.value?.signedOut ? words.signedOut : words.sessionEnded;
    this.#account = this.#choice = undefined;
    this.#show({ kind: "form", note });
    if (address && !isFramed() && takeRenewal(now)) location.assign(address);
  }

  #admit(client: Client, stage: Stage, password?: string): void {
    // The invitation is used up: from now on the server knows where this person is.
    this.#destination = {};
    this.#choice = undefined;
    this.#failures = 0;
    this.#passwords = new PasswordAttempts();
    history.replaceState(null, "", location.pathname);
    rememberGuest(client, this.#account);

    const game = new Game(client, stage, password, this.#preload);
    this.#preload = undefined;
    let sanction: SanctionEvent | undefined;
    client.on("sanction", (event) => {
      if (event.action === "kick" || event.action === "ban") sanction = event;
    });
    client.on("erased", ({ player }) => {
      if (player !== client.you) return;
      game.end();
      this.#startAfresh(words.erased);
    });
    client.on("status", () => {
      const { error } = client;
      if (!error) return;
      game.end();
      // Another tab may have become a new guest since, whose token mustn't go with this one.
      const isStale = !this.member && ownToken() && client.token !== ownToken();
      if (error.code === "bad_token" && isStale) this.#show({ kind: "form" });
      else if (error.code === "removed") void this.#removed(error, sanction);
      else if (this.#isSignedOut(error)) void this.#signedOut(client.now(), game.place);
      else this.#refused(error);
    });
    this.game.value = game;
  }

  #isSignedOut({ code }: PlazaError): boolean {
    return code === "signed_out" || (code === "bad_token" && this.member !== undefined);
  }

  async #signedOut(now: number, place = this.#destination): Promise<void> {
    const waiting: EntranceScreen = { kind: "joining" };
    this.#show(waiting);
    const successor = await currentAccount().catch(() => undefined);
    // It was this page that signed out, or in.
    if (this.screen.value !== waiting || this.game.value) return;
    this.#destination = place;
    if (successor) this.#show(signedInElsewhereScreen);
    else this.#offerSignIn(now);
  }

  async #removed(error: PlazaError, sanction?: SanctionEvent): Promise<void> {
    storage.tabRoom.value = undefined;
    if (sanction) return this.#show(sanctionScreen(sanction));
    // An erasure may close the socket with no word before it. Then the token is dead.
    this.#show({ kind: "joining" });
    const isErased = await download("api/me", { bearer: ownToken() }).then(
      () => false,
      ({ code }: PlazaError) => code === "bad_token",
    );
    if (isErased) this.#startAfresh(words.erased);
    else this.#refused(error);
  }

  #startAfresh(problem: string): void {
    forgetVisitor(this.#account);
    this.#account = this.#choice = undefined;
    this.#show({ kind: "form", problem });
  }

  #refused(error: PlazaError, typedPassword?: string): void {
    const { code, rule } = error;
    if (transientErrors.includes(code)) {
      void this.#retryLater(error, typedPassword);
    } else if (this.#isSignedOut(error)) {
      this.#offerSignIn(Date.now());
    } else if (code === "bad_token") {
      this.#startAfresh(words.forgotten);
    } else if (code === "bad_message" || rule === "blocked_words") {
      this.#show({ kind: "form", problem: explainName(error) });
    } else if (code === "forbidden" && !this.member && !site.value?.guests) {
      this.#show({ kind: "form" });
    } else if (code === "password") {
      void this.#askPassword(
        error.room ?? goalOf(this.#destination).room,
        typedPassword === undefined ? undefined : this.#passwords.refused(error),
      );
    } else {
      if (code === "no_room" || code === "room_closed") storage.tabRoom.value = undefined;
      this.#show(refusalScreen(error));
    }
  }

  async #retryLater({ code }: PlazaError, password?: string): Promise<void> {
    const cause =
      code === "disconnected" ? await whyNoSocket(goalOf(this.#destination).room) : "busy";
    const timer = setTimeout(() => this.retryNow(), backoffMs(this.#failures++));
    this.#retry = { timer, password };
    this.#show({ kind: "outage", cause });
  }

  async #askPassword(id: string | undefined, refusal?: PasswordRefusal): Promise<void> {
    this.#show({ kind: "joining" });
    if (!goalOf(this.#destination).room) this.#destination = { ...this.#destination, room: id };
    this.#show(await passwordScreen(id, refusal));
  }

  #show(screen: EntranceScreen): void {
    batch(() => {
      this.game.value = undefined;
      this.screen.value = screen;
    });
  }
}
