import type { WebSocketClass } from "./connection.ts";
import { Emitter } from "./emitter.ts";
import type { PlazaError } from "./error.ts";
import { Link, type Status } from "./link.ts";
import type * as Wire from "./protocol.generated.ts";
import { type Room, RoomState } from "./room.ts";
import { type Position, positionAt } from "./walk.ts";

/** A request's own fields, less those that a method takes as arguments. */
type Options<Request, Taken extends keyof Request = never> = Omit<Request, "type" | "id" | Taken>;

export interface JoinOptions extends Options<Wire.JoinRequest> {
  /** For a runtime with no WebSocket of its own, such as Node before 22: the class from `ws`. */
  WebSocket?: WebSocketClass;
  /** In a big room, hear only of the players within this many tiles. `Infinity` asks for all. */
  sight?: number;
}

const usualSight = 48;

/** Each of the server's events by its type, and changes of the client's status. */
export type ClientEvents = { [Event in Wire.Event as Event["type"]]: Event } & { status: Status };

/** Refusals that waiting doesn't mend. */
const lasting = ["bad_message", "bad_token", "banned", "forbidden", "members_only", "password"];

/** One player on a Plaza server. It reconnects and resumes by itself, until `leave`. */
export class Client {
  readonly #events = new Emitter<ClientEvents>();
  readonly #link: Link;
  /** What the next connection joins with. */
  #join: Options<Wire.JoinRequest>;
  readonly #passwords = new Map<string, string>();
  // Both are set before `join` hands the client out.
  #welcome!: Wire.WelcomeEvent;
  #room!: RoomState;

  /** Joins the server whose pages are at `site`. In a browser that may be a relative address. */
  static join(site: string | URL, options: JoinOptions): Promise<Client> {
    return new Promise((resolve, reject) => {
      const client = new Client(new URL(site, globalThis.location?.href), options);
      const stop = client.on("status", (status) => {
        stop();
        if (status === "online") resolve(client);
        else reject(client.error);
      });
    });
  }

  private constructor(site: URL, { WebSocket = globalThis.WebSocket, ...join }: JoinOptions) {
    if (!WebSocket) throw new TypeError('Pass the option WebSocket, such as the class from "ws".');
    const { sight = usualSight } = join;
    this.#join = { ...join, sight: Number.isFinite(sight) ? sight : undefined };
    this.#link = new Link(site, WebSocket, {
      joinRequest: () => this.#joinRequest(),
      retriesAfter: (refusal) => this.#retriesAfter(refusal),
      received: (event) => this.#receive(event),
      statusChanged: () => this.#events.emit("status", this.status),
    });
  }

  get status(): Status {
    return this.#link.status;
  }

  /** Why the client closed, unless by `leave`. */
  get error(): PlazaError | undefined {
    return this.#link.error;
  }

  get room(): Room {
    return this.#room;
  }

  get you(): Wire.PlayerId {
    return this.#welcome.you;
  }

  get role(): Wire.Role {
    return this.#room.players.get(this.you)?.role ?? this.#welcome.role;
  }

  get limits(): Wire.Limits {
    return this.#welcome.limits;
  }

  /** Gets this player back in a later `join`, and is its bearer token for the HTTP routes. */
  get resume(): string {
    return this.#welcome.resume;
  }

  /** A guest who joins with this again is the same person. */
  get token(): string | undefined {
    return this.#join.token;
  }

  /** The server's clock, in milliseconds since 1970. */
  now(): number {
    return this.#link.now();
  }

  positionOf(player: Wire.PlayerId, time = this.now()): Position | undefined {
    const walk = this.#room.players.get(player)?.walk;
    return walk && positionAt(walk, time);
  }

  /** `room` has already taken the event in. Returns a function that stops listening. */
  on<Type extends keyof ClientEvents>(
    type: Type,
    listener: (event: ClientEvents[Type]) => void,
  ): () => void {
    return this.#events.on(type, listener);
  }

  move(to: Wire.Tile, options?: Options<Wire.MoveRequest, "to">): Promise<Wire.WalkEvent> {
    return this.#ask({ ...options, type: "move", to });
  }

  stop(): Promise<Wire.WalkEvent> {
    return this.#ask({ type: "stop" });
  }

  approach(player: Wire.PlayerId): Promise<Wire.WalkEvent> {
    return this.#ask({ type: "approach", player });
  }

  visit(room: string, options?: Options<Wire.VisitRequest, "room">): Promise<Wire.WelcomeEvent> {
    if (options?.password) this.#passwords.set(room, options.password);
    return this.#ask({ ...options, type: "visit", room });
  }

  say(text: string, options?: Options<Wire.SayRequest, "text">): Promise<Wire.SaidEvent> {
    return this.#ask({ ...options, type: "say", text });
  }

  whisper(player: Wire.PlayerId, text: string): Promise<Wire.SaidEvent> {
    return this.#ask({ type: "whisper", player, text });
  }

  setTyping(active: boolean): Promise<Wire.TypingEvent> {
    return this.#ask({ type: "typing", active });
  }

  emote(gesture: Wire.Gesture): Promise<Wire.EmotedEvent> {
    return this.#ask({ type: "emote", gesture });
  }

  setProfile(profile: Options<Wire.ProfileRequest>): Promise<Wire.ChangedEvent> {
    return this.#ask({ ...profile, type: "profile" });
  }

  block(player: Wire.PlayerId, blocked = true): Promise<Wire.BlocksEvent> {
    return this.#ask({ type: "block", player, blocked });
  }

  report(player: Wire.PlayerId, reason: string): Promise<Wire.DoneEvent> {
    return this.#ask({ type: "report", player, reason });
  }

  moderate(
    player: Wire.PlayerId,
    action: Wire.ModerateRequest["action"],
    options?: Options<Wire.ModerateRequest, "player" | "action">,
  ): Promise<Wire.DoneEvent> {
    return this.#ask({ ...options, type: "moderate", player, action });
  }

  /** Tests the connection now, or cuts short the wait to reconnect. Call it when a page wakes. */
  checkConnection(): void {
    this.#link.check();
  }

  /** Leaves the room at once, and for good. */
  leave(): void {
    this.#link.leave();
  }

  #ask<Answer extends Wire.Event>(request: Wire.Request): Promise<Answer> {
    return this.#link.request(request) as Promise<Answer>;
  }

  #receive(event: Wire.Event): void {
    if (event.type === "welcome") this.#enter(event);
    else this.#room.apply(event);
    // Should the socket drop before the next welcome, there is no such room to ask for.
    if (event.type === "closed") this.#join.room = undefined;
    // A later server's event of that name must not pass for ours.
    if ((event.type as string) !== "status") this.#events.emit(event.type, event);
  }

  #enter(welcome: Wire.WelcomeEvent): void {
    const { token, password, sight } = this.#join;
    if (password) this.#passwords.set(welcome.room.id, password);
    this.#join = {
      room: welcome.room.id,
      resume: welcome.resume,
      token: welcome.token ?? token,
      sight,
    };
    this.#welcome = welcome;
    this.#room = new RoomState(welcome);
  }

  /** If the place has expired, the rest of this brings the same person back to the same tile. */
  #joinRequest(): Wire.JoinRequest {
    const me = this.#room?.players.get(this.you);
    if (!me) return { ...this.#join, type: "join" };
    const { x, y } = positionAt(me.walk, this.now());
    const at: Wire.Tile = [Math.round(x), Math.round(y)];
    const place = this.#join.room && { at, password: this.#passwords.get(this.#join.room) };
    return { ...this.#join, ...place, type: "join", name: me.name, look: me.look };
  }

  #retriesAfter({ code }: PlazaError): boolean {
    if (code === "no_room") this.#join.room = undefined;
    return !lasting.includes(code);
  }
}
