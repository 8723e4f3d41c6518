// Made from requests.schema.json and events.schema.json by `npm run generate`. Don't edit.

/**
 * What a client sends: one to a text frame.
 */
export type Request =
  | JoinRequest
  | MoveRequest
  | StopRequest
  | ApproachRequest
  | PingRequest
  | LookingRequest
  | VisitRequest
  | SayRequest
  | WhisperRequest
  | TypingRequest
  | EmoteRequest
  | ProfileRequest
  | BlockRequest
  | ReportRequest
  | ModerateRequest
  | UseRequest
  | FollowRequest
  | ControlRequest
  | SpawnRequest
  | DespawnRequest
  | PutRequest
  | SetRequest
  | SendRequest
  | KeepRequest
  | VoiceRequest
  | SignalRequest;
/**
 * Shown as text. No control or direction-override characters.
 */
export type Name = string;
/**
 * How an avatar looks. Clients give it meaning.
 */
export type Look = string;
/**
 * Column and row, from the top left.
 *
 * @minItems 2
 * @maxItems 2
 */
export type Tile = [number, number];
/**
 * A person keeps theirs over reloads, restarts and nodes, and nobody else ever gets it.
 */
export type PlayerId = number;
/**
 * An emote.
 */
export type Gesture = "wave" | "laugh" | "heart" | "clap" | "think" | "dance";
/**
 * What the server sends: one or more to a text frame, in a JSON array.
 */
export type Event =
  | WelcomeEvent
  | EnterEvent
  | WalkEvent
  | LeaveEvent
  | ErrorEvent
  | PongEvent
  | TilesEvent
  | SaidEvent
  | TypingEvent
  | EmotedEvent
  | ChangedEvent
  | BlocksEvent
  | SanctionEvent
  | AnnouncementEvent
  | ErasedEvent
  | ClosedEvent
  | RenamedEvent
  | DoneEvent
  | SiteEvent
  | PlaceEvent
  | UsedEvent
  | UnfollowedEvent
  | ControlWelcomeEvent
  | UpdatedEvent
  | SentEvent
  | KeptEvent
  | ArrivedEvent
  | CrossedEvent
  | MetEvent
  | OpenedEvent
  | CallEvent
  | SignalledEvent
  | MeetingEvent;
/**
 * Each may do all that the one before it may.
 */
export type Role = "visitor" | "builder" | "moderator" | "admin";
/**
 * The server's clock, in milliseconds since 1970.
 */
export type Time = number;
/**
 * Column, row, and milliseconds after the walk's start.
 *
 * @minItems 3
 * @maxItems 3
 */
export type WalkPoint = [number, number, number];
/**
 * Who hears a line. Said inside a quiet area, room and nearby both become area.
 */
export type Scope = "room" | "nearby" | "whisper" | "area";
/**
 * A person keeps theirs over reloads, restarts and nodes, and nobody else ever gets it.
 */
export type PlayerId1 = number;

/**
 * Enter the server. Answered by welcome.
 */
export interface JoinRequest {
  type: "join";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  /**
   * Needed unless the token or the resume secret gives one.
   */
  name?: Name;
  /**
   * By default where this person was last, else the default room.
   */
  room?: string;
  look?: Look;
  /**
   * A guest token from an earlier welcome, a JWT from the host's site, or the admin token.
   */
  token?: string;
  /**
   * The secret from an earlier welcome.
   */
  resume?: string;
  /**
   * For a room behind a password. For a copy that has several, one on each line.
   */
  password?: string;
  /**
   * Arrive at this named entry of the map.
   */
  entry?: string;
  /**
   * Arrive on or beside this tile, if it can be walked to from the spawn.
   */
  at?: Tile;
  /**
   * Asks to be told only of the players within about this many tiles, and never of fewer.
   */
  sight?: number;
}
/**
 * Walk to a tile, and sit down if it is a free seat. Answered by walk.
 */
export interface MoveRequest {
  type: "move";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  to: Tile;
  /**
   * Take the closest reachable tile for a blocked or cut-off one.
   */
  nearest?: boolean;
  /**
   * With it, the way may lead through doors, and the server carries on after each.
   */
  room?: string;
  as?: PlayerId;
}
/**
 * End the walk with the step in progress. Answered by walk.
 */
export interface StopRequest {
  type: "stop";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  as?: PlayerId;
}
/**
 * Walk to a free tile beside where another player is going. Answered by walk.
 */
export interface ApproachRequest {
  type: "approach";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player: PlayerId;
  as?: PlayerId;
}
/**
 * Ask for the server's clock, also before joining. Answered by pong.
 */
export interface PingRequest {
  type: "ping";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
}
/**
 * Say whether anyone is looking. While nobody is, as in a hidden tab, events other than talk and answers come about once a second. It holds for this socket. Answered by done.
 */
export interface LookingRequest {
  type: "looking";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  active: boolean;
}
/**
 * Go to another room as the same player. Answered by welcome.
 */
export interface VisitRequest {
  type: "visit";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  room: string;
  /**
   * For a room behind a password. For a copy that has several, one on each line.
   */
  password?: string;
  /**
   * Arrive at this named entry of the map.
   */
  entry?: string;
  /**
   * Arrive on or beside this tile, if it can be walked to from the spawn.
   */
  at?: Tile;
}
/**
 * Answered by said.
 */
export interface SayRequest {
  type: "say";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  text: string;
  /**
   * Only to those nearby.
   */
  nearby?: boolean;
  as?: PlayerId;
}
/**
 * Speak to one player, in any room. Answered by said, or by no_player if they are gone or their socket has dropped.
 */
export interface WhisperRequest {
  type: "whisper";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player: PlayerId;
  text: string;
}
/**
 * Show or hide the typing sign. Answered by typing.
 */
export interface TypingRequest {
  type: "typing";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  active: boolean;
}
/**
 * Answered by emoted.
 */
export interface EmoteRequest {
  type: "emote";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  gesture: Gesture;
  as?: PlayerId;
}
/**
 * Change name or look. Answered by changed.
 */
export interface ProfileRequest {
  type: "profile";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  name?: Name;
  look?: Look;
}
/**
 * Stop, or start again, hearing someone, for good. They may be in another room, or gone. Answered by blocks.
 */
export interface BlockRequest {
  type: "block";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player: PlayerId;
  blocked: boolean;
}
/**
 * Tell the moderators about someone, who may be in another room, or gone. Answered by done.
 */
export interface ReportRequest {
  type: "report";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player: PlayerId;
  reason: string;
}
/**
 * For moderators, against someone of a lower role. Answered by done.
 */
export interface ModerateRequest {
  type: "moderate";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player: PlayerId;
  action: "mute" | "unmute" | "kick" | "ban";
  /**
   * The person sees it.
   */
  reason?: string;
  /**
   * How long a mute or ban lasts. Absent: for good.
   */
  seconds?: number;
  /**
   * Ban guests from this person's network address too. Refused with bad_message behind a proxy that isn't in listen.proxies.
   */
  by_address?: boolean;
}
/**
 * Walk onto a place, or up to it. Answered by walk, and followed by used.
 */
export interface UseRequest {
  type: "use";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  place: string;
  as?: PlayerId;
}
/**
 * Keep walking after a player, through doors too. Answered by walk.
 */
export interface FollowRequest {
  type: "follow";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player: PlayerId;
  as?: PlayerId;
}
/**
 * In place of join, for a back end. Answered by welcome, or without a room by done.
 */
export interface ControlRequest {
  type: "control";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  room?: string;
  token?: string;
  /**
   * Send `met` events.
   */
  contacts?: boolean;
}
/**
 * A back end makes a character. Answered by enter.
 */
export interface SpawnRequest {
  type: "spawn";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  name: Name;
  at?: Tile;
  look?: Look;
}
/**
 * A back end removes a character. Answered by leave.
 */
export interface DespawnRequest {
  type: "despawn";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player: PlayerId;
}
/**
 * A back end puts a player somewhere. Answered by walk, or with a room by leave.
 */
export interface PutRequest {
  type: "put";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player: PlayerId;
  at?: Tile;
  entry?: string;
  room?: string;
}
/**
 * A back end changes a player, or the room. Answered by updated.
 */
export interface SetRequest {
  type: "set";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player?: PlayerId;
  data?: Data;
  secret?: Data;
  speed?: number | null;
  tags?: string[];
  frozen?: boolean;
  /**
   * Whether the room takes newcomers.
   */
  open?: boolean;
}
/**
 * What a game keeps of a player or a room. In a change, null removes a key.
 */
export interface Data {
  [k: string]: unknown;
}
/**
 * A game's own message. Answered by sent.
 */
export interface SendRequest {
  type: "send";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  topic: string;
  /**
   * Any JSON value.
   */
  data?: unknown;
  to?: PlayerId | "room";
}
/**
 * A back end reads or changes what it keeps of a person. Answered by kept.
 */
export interface KeepRequest {
  type: "keep";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player: PlayerId;
  data?: Data;
}
/**
 * Say whether you take calls. It holds through doors and resumes. Sent again, it has your `call` and `meeting` repeated with new credentials. Answered by done.
 */
export interface VoiceRequest {
  type: "voice";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  on: boolean;
}
/**
 * Pass something to another in your call, who gets it as signalled. Answered by done.
 */
export interface SignalRequest {
  type: "signal";
  /**
   * Comes back as `re` in the one answer.
   */
  id?: number;
  player: PlayerId;
  /**
   * Any JSON value.
   */
  data: unknown;
}
/**
 * Replaces all that the client knew. May come at any time.
 */
export interface WelcomeEvent {
  type: "welcome";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  protocol: number;
  you: PlayerId;
  /**
   * Gets this player back after a lost connection, and is a bearer token for HTTP meanwhile. A join without a valid secret gives a new one, and ends the old one.
   */
  resume: string;
  /**
   * For a guest: keep it, and join with it to be the same person again.
   */
  token?: string;
  role: Role;
  now: Time;
  room: RoomInfo;
  players: Player[];
  /**
   * The room's recent chat, oldest first. On resuming or taking over a stay, it also has the whispers lately sent to you, which you may have had already.
   */
  history: Line[];
  /**
   * Those here whom you have blocked.
   */
  blocked: PlayerId[];
  limits: Limits;
  /**
   * Present when only players within about this many tiles are told of.
   */
  sight?: number;
  data?: Data;
  secret?: Data;
  voice?: VoiceOffer;
}
/**
 * The room that a welcome leads into.
 */
export interface RoomInfo {
  id: string;
  name: string;
  width: number;
  height: number;
  /**
   * Tiles a second at factor 1.
   */
  speed: number;
  /**
   * Changes whenever GET /api/rooms/{id}/map does.
   */
  revision: string;
  /**
   * What lies over the map.
   */
  edits: EditedTile[];
  /**
   * You own this room.
   */
  yours?: boolean;
  /**
   * For a group that was split off, the room that it came from.
   */
  home?: string;
  /**
   * False where a step has 4 neighbours.
   */
  diagonals?: boolean;
  /**
   * Unless players pass through one another.
   */
  crowd?: "solid" | "polite";
}
/**
 * All that is edited on a tile. With only `at` and `factor`, the tile is the map's own again.
 */
export interface EditedTile {
  at: Tile;
  /**
   * The factor now in force; 0 for a blocked tile.
   */
  factor: number;
  blocked?: boolean;
  cost?: number;
  furniture?: string;
}
/**
 * Someone in a room.
 */
export interface Player {
  id: PlayerId;
  name: Name;
  look?: Look;
  /**
   * Absent for a visitor.
   */
  role?: Role;
  walk: Walk;
  /**
   * A character, and no person.
   */
  npc?: boolean;
  data?: Data;
  /**
   * In place of the room's.
   */
  speed?: number;
  frozen?: boolean;
  secret?: Data;
  /**
   * What a back end has set. Only back ends get these and the secret.
   */
  tags?: string[];
  /**
   * They take calls.
   */
  voice?: boolean;
}
/**
 * The whole truth about a player's position. Between points the player moves evenly; after the last one, stands.
 */
export interface Walk {
  start: Time;
  /**
   * @minItems 1
   */
  path: [WalkPoint, ...WalkPoint[]];
  /**
   * The walk ends on a seat. The player sits there, looking along this step.
   */
  sits?: Tile;
}
/**
 * A line of chat.
 */
export interface Line {
  player: PlayerId;
  name: Name;
  text: string;
  scope: Scope;
  at: Time;
  /**
   * Whom a whisper is for.
   */
  to?: PlayerId;
  /**
   * It was said on a stage.
   */
  stage?: boolean;
  /**
   * A character said it.
   */
  npc?: boolean;
}
/**
 * What the server allows this client. A rate of 0 is unlimited.
 */
export interface Limits {
  message_bytes: number;
  json_depth: number;
  moves_per_second: number;
  messages_per_second: number;
  chat_per_minute: number;
  name_length: number;
  text_length: number;
  backlog_bytes: number;
  resume_seconds: number;
  connections?: number;
  connections_per_address?: number;
  handshake_seconds?: number;
  join_seconds?: number;
  silence_seconds?: number;
  header_bytes?: number;
  queued_searches?: number;
  joins_per_second?: number;
}
/**
 * How people can talk aloud here. Absent if they can't.
 */
export interface VoiceOffer {
  /**
   * With `relay`, send media through the TURN server only. With `off`, there are meetings only.
   */
  mode: "off" | "relay" | "direct";
  /**
   * Meetings are held on a Jitsi.
   */
  jitsi?: boolean;
}
/**
 * Someone came in.
 */
export interface EnterEvent {
  type: "enter";
  player: Player;
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
}
/**
 * A player's new walk, in place of the old one.
 */
export interface WalkEvent {
  type: "walk";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  player: PlayerId;
  start: Time;
  /**
   * @minItems 1
   */
  path: [WalkPoint, ...WalkPoint[]];
  cost: number;
  /**
   * The walk ends on a seat. The player sits there, looking along this step.
   */
  sits?: Tile;
  /**
   * The player's tile is gone, so this walk may begin anywhere.
   */
  placed?: boolean;
}
/**
 * Someone went.
 */
export interface LeaveEvent {
  type: "leave";
  player: PlayerId;
  /**
   * Among others: left, timeout, door, removed, out_of_sight.
   */
  reason: string;
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
}
/**
 * A request, or a door, was refused. The connection stays open.
 */
export interface ErrorEvent {
  type: "error";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  /**
   * Listed in docs/protocol.md; more may be added.
   */
  code: string;
  /**
   * In English, for people.
   */
  message: string;
  /**
   * The room that couldn't be entered.
   */
  room?: string;
  /**
   * The entry that its door leads to.
   */
  entry?: string;
  /**
   * The rule that forbids it, such as `whispers`, `slow_seconds`, `blocked_words`, `email_domains`, `requires`, `capacity` or `rooms_per_person`.
   */
  rule?: string;
  /**
   * A moderator's, for a mute or a ban.
   */
  reason?: string;
  until?: Time;
}
/**
 * The server's clock.
 */
export interface PongEvent {
  type: "pong";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  now: Time;
}
/**
 * Tiles were edited. Walks that this changes follow.
 */
export interface TilesEvent {
  type: "tiles";
  tiles: EditedTile[];
}
/**
 * A line of chat.
 */
export interface SaidEvent {
  type: "said";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  player: PlayerId;
  name: Name;
  text: string;
  scope: Scope;
  at: Time;
  /**
   * Whom a whisper is for.
   */
  to?: PlayerId;
  /**
   * It was said on a stage.
   */
  stage?: boolean;
  /**
   * A character said it.
   */
  npc?: boolean;
}
/**
 * Clients drop the sign by themselves after a said, or after 6 seconds.
 */
export interface TypingEvent {
  type: "typing";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  player: PlayerId;
  active: boolean;
}
/**
 * Someone made a gesture.
 */
export interface EmotedEvent {
  type: "emoted";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  player: PlayerId;
  gesture: Gesture;
}
/**
 * Someone's name, look or role changed.
 */
export interface ChangedEvent {
  type: "changed";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  player: PlayerId;
  name: Name;
  look: Look;
  role: Role;
  /**
   * They take calls.
   */
  voice?: boolean;
}
/**
 * Those here whom you have blocked, in place of the earlier list.
 */
export interface BlocksEvent {
  type: "blocks";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  blocked: PlayerId[];
}
/**
 * A moderator acted on you. After kick and ban the socket closes with 4003.
 */
export interface SanctionEvent {
  type: "sanction";
  action: "mute" | "unmute" | "kick" | "ban";
  /**
   * Empty if none was given, and for the other guests at a banned address.
   */
  reason: string;
  /**
   * Absent: for good.
   */
  until?: Time;
}
/**
 * A word from the host.
 */
export interface AnnouncementEvent {
  type: "announcement";
  text: string;
}
/**
 * A person's data was erased. Sent in every room: drop that player's lines and bubbles.
 */
export interface ErasedEvent {
  type: "erased";
  player: PlayerId;
}
/**
 * The room that you are in was removed. A welcome to the default room follows; if you may enter no room, the socket closes with 4004.
 */
export interface ClosedEvent {
  type: "closed";
  room: string;
}
/**
 * The room that you are in has a new name.
 */
export interface RenamedEvent {
  type: "renamed";
  name: string;
}
/**
 * Answers a request that has no event of its own.
 */
export interface DoneEvent {
  type: "done";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  /**
   * False for a moderate that is in force, but that the store couldn't take yet. It is stored later.
   */
  stored?: boolean;
}
/**
 * The site's name, rules or attendance have changed: GET /api/site has them.
 */
export interface SiteEvent {
  type: "site";
}
/**
 * A place is new or has changed for this client. Without `place`, it is gone.
 */
export interface PlaceEvent {
  type: "place";
  id: string;
  place?: Place;
}
/**
 * A named set of tiles with properties.
 */
export interface Place {
  /**
   * Unique in its room.
   */
  id: string;
  name?: string;
  /**
   * Each is [x, y], or [x, y, width, height] for a rectangle.
   *
   * @minItems 1
   */
  tiles: [
    [number, number] | [number, number, number] | [number, number, number, number],
    ...([number, number] | [number, number, number] | [number, number, number, number])[]
  ];
  /**
   * With an entry alone or an empty room, it leads within its own room. With neither, nowhere.
   */
  door?: {
    room?: string;
    entry?: string;
  };
  /**
   * The name that doors lead here by; true for the place's id.
   */
  entry?: boolean | string;
  /**
   * Newcomers arrive here.
   */
  spawn?: boolean;
  /**
   * Where whoever sits here faces; true for south. North is toward row 0.
   */
  seat?:
    | true
    | false
    | "north"
    | "north-east"
    | "east"
    | "south-east"
    | "south"
    | "south-west"
    | "west"
    | "north-west";
  /**
   * Talk inside stays inside.
   */
  quiet?: boolean;
  text?: string;
  /**
   * A picture. An address is http, https, files/… for a file of the room, or another path from the site's own, such as lab.
   */
  image?: string;
  /**
   * An address to open in a tab of its own.
   */
  link?: string;
  /**
   * The address of a page or a PDF to show beside the room.
   */
  embed?: string;
  /**
   * The address of a sound.
   */
  audio?: string;
  /**
   * Whether the sound repeats.
   */
  loop?: boolean;
  volume?: number;
  /**
   * Words that invite a visitor to use the place.
   */
  prompt?: string;
  /**
   * Those inside are in the call of this name.
   */
  meeting?: string;
  /**
   * When the content opens: on use, which is the default, or on walking in.
   */
  trigger?: "use" | "enter";
  /**
   * A tag, or a role that one must have at least.
   */
  requires?: string;
  /**
   * How many may stand there, or be heading there.
   */
  capacity?: number;
  /**
   * What is said there reaches the whole room.
   */
  stage?: boolean;
  /**
   * Only builders and back ends are told of the place.
   */
  hidden?: boolean;
  /**
   * Any others that its author gave it.
   */
  properties?: {
    [k: string]: string | number | boolean;
  };
  /**
   * It is closed to the reader, who is told no more than this.
   */
  locked?: boolean;
  character?: Character;
}
/**
 * Someone who stands, strolls or patrols here while a person is in the room.
 */
export interface Character {
  look?: string;
  /**
   * Said in turn to whoever walks up.
   */
  lines?: string[];
  patrol?: [number, number][];
  /**
   * The ids of the places that it leads visitors to.
   */
  guides?: string[];
}
/**
 * The player has reached a place that they asked to use.
 */
export interface UsedEvent {
  type: "used";
  player: PlayerId;
  place: string;
}
/**
 * Following has ended: `moved` by a request of your own, `gone` with the leader, or `no_path`.
 */
export interface UnfollowedEvent {
  type: "unfollowed";
  reason: "moved" | "gone" | "no_path";
  player?: PlayerId1;
}
/**
 * A back end's welcome.
 */
export interface ControlWelcomeEvent {
  type: "welcome";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  protocol: number;
  role: Role;
  now: Time;
  room: RoomInfo;
  players: Player[];
  /**
   * The room's recent chat, oldest first. On resuming or taking over a stay, it also has the whispers lately sent to you, which you may have had already.
   */
  history: Line[];
  /**
   * Those here whom you have blocked.
   */
  blocked: PlayerId[];
  limits: Limits;
  data?: Data;
}
/**
 * A back end has changed a player, or without one the room.
 */
export interface UpdatedEvent {
  type: "updated";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  player?: PlayerId;
  data?: Data;
  secret?: Data;
  speed?: number;
  tags?: string[];
  frozen?: boolean;
  open?: boolean;
}
/**
 * A game's own message, from a player or else from a back end.
 */
export interface SentEvent {
  type: "sent";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  topic: string;
  /**
   * Any JSON value.
   */
  data?: unknown;
  player?: PlayerId;
}
/**
 * All that this back end keeps of a person.
 */
export interface KeptEvent {
  type: "kept";
  /**
   * The `id` of the request that this answers.
   */
  re?: number;
  player: PlayerId;
  data: Data;
}
/**
 * For back ends: a walk has ended.
 */
export interface ArrivedEvent {
  type: "arrived";
  player: PlayerId;
  at: Tile;
  time: Time;
}
/**
 * For back ends: a player has entered or left a place.
 */
export interface CrossedEvent {
  type: "crossed";
  player: PlayerId;
  place: string;
  inside: boolean;
  time: Time;
}
/**
 * For back ends: two have come within a tile of each other.
 */
export interface MetEvent {
  type: "met";
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [PlayerId, PlayerId];
  time: Time;
}
/**
 * For a back end without a room: there is such a room.
 */
export interface OpenedEvent {
  type: "opened";
  room: string;
  template?: string;
}
/**
 * Whom you are in a call with now. It comes at each change, and is empty at the end.
 */
export interface CallEvent {
  type: "call";
  with: PlayerId[];
  /**
   * For RTCPeerConnection. Its credentials are yours alone, and expire.
   */
  ice: IceServer[];
}
/**
 * A TURN server, as WebRTC describes one.
 */
export interface IceServer {
  urls: string[];
  username: string;
  credential: string;
}
/**
 * What another in your call has passed to you.
 */
export interface SignalledEvent {
  type: "signalled";
  player: PlayerId;
  /**
   * Any JSON value.
   */
  data: unknown;
}
/**
 * The meeting on the host's Jitsi that you are in now. It has no other field once you have left.
 */
export interface MeetingEvent {
  type: "meeting";
  /**
   * The place's `meeting`.
   */
  name?: string;
  /**
   * The conference's address.
   */
  url?: string;
  /**
   * A JWT for that conference, which expires. Absent if the Jitsi needs none.
   */
  token?: string;
}
