import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Game } from "../../control/game.ts";
import { atLeast } from "../../data/roles.ts";
import { hostWords, reworded } from "../../data/words/host.ts";
import { Field, Form } from "../ui/forms.tsx";
import { Check, useTemplateChoice } from "./controls.tsx";

export function NewRoom({ game }: { game: Game }) {
  const { session } = game;
  const { chosen, fields } = useTemplateChoice(session, atLeast(session.role.value, "builder"));
  const listed = useSignal(false);
  /** If the way there fails, another press must not make another room. */
  const made = useRef<string>();

  async function create(field: (name: string) => string): Promise<void> {
    const wish = { template: chosen(), name: field("name").trim(), listed: listed.value };
    made.current ??= await session.makeRoom(wish).catch(reworded(hostWords.newRoomRefusals));
    await game.visit(made.current);
  }

  return (
    <Form action={hostWords.create} submit={create}>
      {fields}
      <Field label={hostWords.roomName} name="name" maxLength={80} pattern=".*\S.*" />
      <Check
        label={hostWords.listed}
        checked={listed.value}
        change={(checked) => {
          listed.value = checked;
        }}
      />
    </Form>
  );
}
