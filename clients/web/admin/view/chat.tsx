import { useSettings } from "../control/settings.ts";
import type { Api } from "../data/api.ts";
import { Heading } from "./parts.tsx";
import { useRoomChoice } from "./room_search.tsx";
import { SettingField, SettingsForm } from "./setting_field.tsx";

/** The settings that are a moderator's to change. */
export const chatKeys = ["chat.whispers", "chat.slow_seconds", "chat.blocked_words"];

export function Chat({ api }: { api: Api }) {
  const { room, menu } = useRoomChoice(api, "Where", "All rooms");
  return (
    <>
      <Heading title="Chat" />
      <div class="card narrow">{menu}</div>
      <ChatControls key={room?.id} api={api} room={room?.id} />
    </>
  );
}

/** Without a room, they are for all rooms. */
export function ChatControls({ api, room }: { api: Api; room?: string }) {
  const draft = useSettings(api, room);
  const save = async () => {
    await draft.save();
    return `The chat controls of ${room === undefined ? "all rooms" : "this room"} are saved.`;
  };
  return (
    <div class="narrow">
      <SettingsForm draft={draft} save={save}>
        <SettingField
          draft={draft}
          name="chat.whispers"
          kind="switch"
          help="Moderators can always whisper."
        />
        <SettingField
          draft={draft}
          name="chat.slow_seconds"
          kind="number"
          help="How long each person waits after a line; 0 is no wait. Moderators never wait."
        />
        <SettingField
          draft={draft}
          name="chat.blocked_words"
          kind="lines"
          help="Put commas or line breaks between them. Capitals and accents don't matter, and * at either end stands for more letters."
        />
        <p class="hint inset">
          A room's own settings override those for all rooms, but its blocked words add to theirs.
        </p>
      </SettingsForm>
    </div>
  );
}
