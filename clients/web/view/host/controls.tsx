// The parts that the host's forms share.

import { useSignal } from "@preact/signals";
import type { Session } from "../../data/session.ts";
import { hostWords } from "../../data/words/host.ts";
import { words } from "../../data/words.ts";
import { useAnswer, Waiting } from "../ui/hosting.tsx";

const roomsInMenu = 50;

export function Check(props: { label: string; checked: boolean; change(checked: boolean): void }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ currentTarget }) => props.change(currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** A value that is missing from them is offered too, so that it isn't lost. */
  options: [value: string, label: string][];
  change(value: string): void;
}

export function Select({ label, value, options, change }: SelectProps) {
  const all = options.some(([known]) => known === value) ? options : [...options, [value, value]];
  return (
    <label class="field">
      {label}
      <select value={value} onChange={({ currentTarget }) => change(currentTarget.value)}>
        {all.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface RoomSelectProps extends Omit<SelectProps, "options"> {
  session: Session;
  /** What the empty value means. */
  none: string;
}

/** A menu of rooms, with a search box where there are more than it holds. */
export function RoomSelect({ session, none, ...select }: RoomSelectProps) {
  const search = useSignal("");
  const isLong = useSignal(false);
  const { value: page, problem } = useAnswer(async () => {
    const page = await session.roomPage({ search: search.value }, roomsInMenu);
    isLong.value ||= Boolean(page.next);
    return page;
  }, search.value);
  const chosen = select.value
    ? [[select.value, session.roomNames.of(select.value) ?? select.value]]
    : [];
  const found = (page?.rooms ?? []).map(({ id, name }) => [id, name]);
  const options = new Map([["", none], ...chosen, ...found] as [string, string][]);
  return (
    <>
      <Select {...select} options={[...options]} />
      {isLong.value && (
        <input
          type="search"
          dir="auto"
          aria-label={words.findRoom}
          placeholder={words.findRoom}
          onInput={({ currentTarget }) => {
            search.value = currentTarget.value;
          }}
          // It would submit the form.
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      )}
      {problem && <Waiting problem={problem} />}
    </>
  );
}

/** A template's id. It is the first one's until another is chosen. */
export function useTemplateChoice(session: Session, mayCopyAny: boolean) {
  const { value: templates, problem } = useAnswer(() => session.templates());
  const picked = useSignal("");
  const copied = useSignal("");
  const template = copied.value || picked.value || templates?.[0]?.id || "";
  const pick = (id: string) => {
    picked.value = id;
    copied.value = "";
  };
  const fields = templates ? (
    <>
      <fieldset class="templates" aria-label={hostWords.template}>
        {templates.map((offer) => {
          const name = hostWords.templates[offer.id] ?? offer.name;
          return (
            <label key={offer.id} title={name === offer.name ? offer.description : undefined}>
              <input
                type="radio"
                name="template"
                checked={!copied.value && offer.id === template}
                onChange={() => pick(offer.id)}
              />
              {offer.picture && <img src={offer.picture} alt="" />}
              <bdi>{name}</bdi>
            </label>
          );
        })}
      </fieldset>
      {mayCopyAny && (
        <RoomSelect
          session={session}
          label={hostWords.orCopy}
          none={hostWords.none}
          value={copied.value}
          change={(id) => {
            copied.value = id;
          }}
        />
      )}
    </>
  ) : (
    <Waiting problem={problem} />
  );
  /** The form can be sent before the templates have come. */
  function chosen(): string {
    if (!template) throw new Error(hostWords.noTemplate);
    return template;
  }
  return { chosen, fields };
}
