import type { ComponentChildren, JSX } from "preact";
import { submitHandler } from "../control/requests.ts";
import type { SettingsDraft } from "../control/settings.ts";
import { labels } from "../data/settings.ts";
import { ErrorMessage } from "./parts.tsx";

interface FormProps {
  draft: SettingsDraft;
  /** Resolves to a sentence that says what was done. */
  save(): Promise<string>;
  children: ComponentChildren;
}

export function SettingsForm({ draft, save, children }: FormProps) {
  const { settings, changes, act, error } = draft;
  if (!settings) return <ErrorMessage text={error} />;
  return (
    <form class="card stack" method="post" onSubmit={submitHandler(() => act.run(save))}>
      {children}
      <ErrorMessage text={error} />
      <button type="submit" class="primary" disabled={act.busy || !Object.keys(changes).length}>
        Save
      </button>
    </form>
  );
}

interface FieldProps {
  draft: SettingsDraft;
  name: string;
  /** In place of the server's own. */
  help?: string;
  /** A line of text, unless this says otherwise. A list of pairs is a menu's values and labels. */
  kind?: "switch" | "lines" | "number" | [value: string, label: string][];
}

export function SettingField({ draft, name, help, kind }: FieldProps) {
  const setting = draft.find(name);
  if (!setting) return null;
  const { value, origin, secret } = setting;
  const label = labels[name] ?? name;
  const changed = draft.changes[name];
  const stored = secret ? "" : value;
  const change = (text: string) => draft.change(name, text === stored ? undefined : text);
  const common = { id: name, disabled: changed === null, "aria-describedby": `${name}-help` };
  const control = {
    ...common,
    value: changed ?? stored,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      change(currentTarget.value),
  };

  function input(): JSX.Element {
    if (kind === "lines") return <textarea {...control} rows={4} dir="auto" />;
    if (kind === "number") return <input {...control} inputMode="decimal" />;
    if (Array.isArray(kind)) {
      return (
        <select {...control}>
          {kind.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      );
    }
    if (!secret) return <input {...control} dir="auto" />;
    return (
      <input
        {...control}
        type="password"
        autocomplete="new-password"
        required={!value}
        placeholder={value && "Unchanged"}
      />
    );
  }

  return (
    <div class="field">
      {kind === "switch" ? (
        <label class="check switch">
          <input
            {...common}
            type="checkbox"
            checked={control.value === "true"}
            onChange={({ currentTarget }) => change(`${currentTarget.checked}`)}
          />
          {label}
        </label>
      ) : (
        <>
          <label for={name}>{label}</label>
          {input()}
        </>
      )}
      <p class="hint" id={`${name}-help`}>
        {help ?? `${setting.help}.`}
        {origin !== "default" && origin !== "admin" && ` From: ${origin}.`}{" "}
        {origin === "admin" && (
          <button
            type="button"
            class="link"
            onClick={() => draft.change(name, changed === null ? undefined : null)}
          >
            {changed === null ? "Will be reset. Undo" : "Reset"}
          </button>
        )}
      </p>
    </div>
  );
}
