import { loadSite, site, siteLogo } from "../../data/site.ts";
import { en } from "../../data/words/en.ts";
import { useAction } from "../control/requests.ts";
import { type SettingsDraft, useSettings } from "../control/settings.ts";
import type { Api } from "../data/api.ts";
import { ErrorMessage, Heading } from "./parts.tsx";
import { SettingField, SettingsForm } from "./setting_field.tsx";

const logoTypes = "image/png,image/jpeg,image/webp,image/gif,image/svg+xml";
const mostLogoBytes = 1024 * 1024;

export function Site({ api }: { api: Api }) {
  const draft = useSettings(api);
  const save = async () => {
    await draft.save();
    await loadSite();
    return "The site is saved.";
  };
  return (
    <>
      <Heading title="Site" />
      <div class="beside">
        <div class="stack">
          <Logo api={api} />
          <SettingsForm draft={draft} save={save}>
            <SettingField
              draft={draft}
              name="site.name"
              help="At the entrance, in the tab, in the installed app and in link previews."
            />
            <SettingField
              draft={draft}
              name="site.welcome"
              kind="lines"
              help="Plain text. Line breaks are kept, and web addresses become links."
            />
            <SettingField
              draft={draft}
              name="site.rules"
              kind="lines"
              help="At the entrance, and in the menu."
            />
            <SettingField draft={draft} name="site.embeds" />
          </SettingsForm>
        </div>
        <Preview draft={draft} />
      </div>
    </>
  );
}

function Logo({ api }: { api: Api }) {
  const act = useAction();
  const change = (work: () => Promise<unknown>, done: string) =>
    act.run(async () => {
      await work();
      await loadSite();
      return done;
    });
  const upload = async (file: File) => {
    if (file.size > mostLogoBytes) throw new Error(`${file.name} is larger than 1 MiB.`);
    await api.setLogo(file);
  };
  const onChoice = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    if (file) void change(() => upload(file), "The logo is saved.");
    // Or the same file couldn't be chosen again, once it is mended.
    input.value = "";
  };
  // One that is an address in the settings is not this page's to remove.
  const isUploaded = site.value?.logo?.startsWith("api/");
  return (
    <section class="card stack" aria-label="Logo">
      <div class="row">
        <img class="logo" src={siteLogo.value} alt="" />
        <label class="button">
          Choose a logo
          <input type="file" accept={logoTypes} disabled={act.busy} onChange={onChoice} />
        </label>
        {isUploaded && (
          <button type="button" onClick={() => change(api.removeLogo, "The logo is removed.")}>
            Remove
          </button>
        )}
      </div>
      <p class="hint">
        PNG, JPEG, WebP, GIF or SVG, up to 1 MiB. A square of 512 pixels also suits the installed
        app.
      </p>
      <ErrorMessage text={act.error} />
    </section>
  );
}

/** The top of the entrance, as it will be once saved. */
function Preview({ draft }: { draft: SettingsDraft }) {
  const [name, welcome, rules] = ["name", "welcome", "rules"].map((key) =>
    draft.valueOf(`site.${key}`),
  );
  const { attendance, sign_in } = site.value ?? {};
  return (
    <figure class="preview stack" aria-label="Preview">
      <figcaption>The entrance</figcaption>
      <div class="card stack">
        <header>
          <img class="logo" src={siteLogo.value} alt="" />
          <b dir="auto">{name || "Plaza"}</b>
        </header>
        {welcome && <p dir="auto">{welcome}</p>}
        {rules && (
          <div class="inset">
            <b>{en.rules}</b>
            <p dir="auto">{rules}</p>
          </div>
        )}
        {attendance && (
          <p class="inset warnings">
            <b class="detail">{en.attendance.title}</b> {en.attendance.text(attendance.keep_days)}
          </p>
        )}
        <p class="way-in">{sign_in ? en.signIn : en.enter}</p>
      </div>
    </figure>
  );
}
