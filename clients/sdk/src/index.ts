export { backoffMs } from "./backoff.ts";
export { Client, type ClientEvents, type JoinOptions } from "./client.ts";
export type { WebSocketClass } from "./connection.ts";
export { PlazaError } from "./error.ts";
export { follow } from "./follow.ts";
export type * from "./protocol.generated.ts";
export type { Status } from "./reconnecting_socket.ts";
export type { Room } from "./room.ts";
export { arrivalOf, type Position, positionAt } from "./walk.ts";
