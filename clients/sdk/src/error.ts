/**
 * Why a request failed or a client closed. `code` is one of the server's error codes, or one of
 * the SDK's own: `disconnected`, `replaced`, `removed` or `room_closed`.
 */
export class PlazaError extends Error {
  override readonly name = "PlazaError";
  readonly code: string;
  /** The room that couldn't be entered, if that is the trouble. */
  readonly room?: string;

  constructor(code: string, message: string, room?: string) {
    super(message);
    this.room = room;
    this.code = code;
  }
}
