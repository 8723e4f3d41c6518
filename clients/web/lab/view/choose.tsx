import type { Choice } from "../data/methods.ts";

interface Props<Name extends string> {
  label: string;
  choices: Record<Name, Choice>;
  value: Name;
  onChoose(name: Name): void;
}

/** A drop-down list in which inexact choices say so. */
export function Choose<Name extends string>({ label, choices, value, onChoose }: Props<Name>) {
  return (
    <select
      aria-label={label}
      title={choices[value].lesson}
      value={value}
      onChange={(event) => onChoose(event.currentTarget.value as Name)}
    >
      {Object.entries<Choice>(choices).map(([name, choice]) => (
        <option key={name} value={name}>
          {choice.inexact ? `${choice.label} (inexact)` : choice.label}
        </option>
      ))}
    </select>
  );
}
