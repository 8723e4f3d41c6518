import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { PasswordRefusal } from "../../data/passwords.ts";
import { explain, words } from "../../data/words.ts";

/** Runs something that may fail, and keeps why it did. */
export function useAttempt(problemAtFirst?: string) {
  const busy = useSignal(false);
  const problem = useSignal(problemAtFirst);
  async function attempt(work: () => unknown): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    problem.value = undefined;
    try {
      await work();
    } catch (error) {
      problem.value = explain(error);
    }
    busy.value = false;
  }
  const alert = problem.value && (
    <p class="problem" role="alert">
      {problem.value}
    </p>
  );
  return { attempt, busy: busy.value, alert };
}

interface FormProps {
  action: string;
  /** Whether another button on the page is the main one. */
  secondary?: boolean;
  problem?: string;
  children: ComponentChildren;
  /** If it rejects, the form says why. */
  submit(field: (name: string) => string): unknown;
}

export function Form({ action, secondary, problem, children, submit }: FormProps) {
  const { attempt, busy, alert } = useAttempt(problem);
  function onSubmit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    void attempt(() => submit((name) => `${fields.get(name) ?? ""}`));
  }
  return (
    <form class="stack" onSubmit={onSubmit} onKeyDown={ignoreComposition}>
      {children}
      {alert}
      <button type="submit" class={secondary ? undefined : "primary"} aria-busy={busy}>
        {action}
      </button>
    </form>
  );
}

/** Enter that ends an IME's composition must not submit. Safari tells of it only by the key code. */
export function ignoreComposition(event: KeyboardEvent): void {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
}

type FieldProps = { label: string; focused?: boolean } & JSX.InputHTMLAttributes;

export function Field({ label, focused, ...input }: FieldProps) {
  const element = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (focused) element.current?.focus();
  }, [focused]);
  return (
    <label class="field">
      {label}
      <input ref={element} required autocomplete="off" dir="auto" {...input} />
    </label>
  );
}

interface PasswordFormProps {
  refusal?: PasswordRefusal;
  submit(password: string): unknown;
}

export function PasswordForm({ refusal, submit }: PasswordFormProps) {
  return (
    <Form
      action={words.enter}
      problem={refusal === "wrong" ? words.wrongPassword : undefined}
      submit={(field) => submit(field("password"))}
    >
      {refusal === "halfway" && <p role="alert">{words.anotherPassword}</p>}
      <Field label={words.password} name="password" type="password" focused />
    </Form>
  );
}

export function TokenForm({ submit }: { submit(token: string): unknown }) {
  return (
    <Form action={words.signInWithToken} submit={(field) => submit(field("token").trim())}>
      <p class="muted">{words.tokenHelp}</p>
      <Field label={words.token} name="token" type="password" pattern="\s*[!-~]+\s*" focused />
    </Form>
  );
}
