import type { ModerateRequest, Player } from "@plaza/sdk";
import { useSignal } from "@preact/signals";
import type { Game } from "../../control/game.ts";
import { atLeast, mayActOn } from "../../data/roles.ts";
import { words } from "../../data/words.ts";
import { Field, Form, useAttempt } from "./forms.tsx";
import { IconButton } from "./icon.tsx";
import { Portrait } from "./portrait.tsx";

interface Props {
  game: Game;
  player: Player;
}

/** Someone's face and name, with what one most often wants to do. */
export function PersonRow({ game, player }: Props) {
  const { id, name, look, role = "visitor" } = player;
  const mine = id === game.client.you;
  const notes = [
    mine && words.you,
    role !== "visitor" && words.roles[role],
    game.session.blocked.value.includes(id) && words.blocked,
  ];
  const leaving = (action: () => void) => () => {
    game.open(undefined);
    game.selected.value = undefined;
    action();
  };
  return (
    <>
      <Portrait class="face" look={look} player={id} />
      <div class="who">
        <bdi>{name}</bdi>
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </div>
      {!mine && (
        <fieldset aria-label={name}>
          <IconButton
            icon="walk"
            label={words.walkTo}
            onClick={leaving(() => game.walking.approach(id))}
          />
          <IconButton
            icon="follow"
            label={words.follow}
            onClick={leaving(() => game.walking.follow(id))}
          />
          <IconButton
            icon="chat"
            label={words.whisper}
            onClick={leaving(() => game.whisperTo(player))}
          />
          <IconButton
            icon="more"
            label={words.more}
            onClick={() => game.open({ kind: "person", player })}
          />
        </fieldset>
      )}
    </>
  );
}

/** For whoever was clicked in the room. */
export function PersonCard({ game }: { game: Game }) {
  const player = game.session.people.value.find(({ id }) => id === game.selected.value);
  if (!player) return null;
  return (
    <div class="card person">
      <PersonRow game={game} player={player} />
    </div>
  );
}

type Measure = ModerateRequest["action"] | "report";

/** Blocking and reporting, and for moderators their measures. */
export function PersonPanel({ game, player }: Props) {
  const { attempt, alert } = useAttempt();
  const measure = useSignal<Measure | undefined>(undefined);
  if (measure.value) return <MeasureForm game={game} player={player} measure={measure.value} />;

  const blocked = game.session.blocked.value.includes(player.id);
  const role = game.session.role.value;
  const moderates = atLeast(role, "moderator") && mayActOn(role, player.role ?? "visitor");
  const measures = ["report", ...(moderates ? Object.keys(words.actions) : [])] as Measure[];
  return (
    <>
      <button type="button" onClick={() => attempt(() => game.client.block(player.id, !blocked))}>
        {blocked ? words.unblock : words.block}
      </button>
      {measures.map((choice) => (
        <button
          key={choice}
          type="button"
          onClick={() => {
            measure.value = choice;
          }}
        >
          {nameOf(choice)}
        </button>
      ))}
      {alert}
    </>
  );
}

const nameOf = (measure: Measure) => (measure === "report" ? words.report : words.actions[measure]);

function MeasureForm({ game, player, measure }: Props & { measure: Measure }) {
  async function submit(field: (name: string) => string): Promise<void> {
    const reason = field("reason");
    if (measure === "report") {
      await game.client.report(player.id, reason);
    } else {
      await game.client.moderate(player.id, measure, {
        reason: reason || undefined,
        seconds: Number(field("seconds")) || undefined,
        by_address: field("address") ? true : undefined,
      });
    }
    game.open(undefined);
    game.notices.show({ text: measure === "report" ? words.reportSent : words.done });
  }
  const durations = Object.entries(words.durations);
  return (
    <Form action={nameOf(measure)} submit={submit}>
      <Field
        label={words.reason}
        name="reason"
        maxLength={200}
        required={measure === "report"}
        focused
      />
      {(measure === "mute" || measure === "ban") && (
        <label class="field">
          {words.duration}
          <select name="seconds">
            {durations.map(([seconds, label]) => (
              <option key={seconds} value={seconds}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      {measure === "ban" && (
        <label class="check">
          <input type="checkbox" name="address" /> {words.byAddress}
        </label>
      )}
    </Form>
  );
}
