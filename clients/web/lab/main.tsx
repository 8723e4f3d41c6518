import { render } from "preact";
import { bindAddress } from "./control/address.ts";
import { Lab } from "./control/lab.ts";
import { bindShortcuts } from "./control/shortcuts.ts";
import { App } from "./view/app.tsx";
import "./view/controls.css";
import "./view/legend.css";
import "./view/page.css";
import "./view/panel.css";

const lab = new Lab();
bindAddress(lab);
bindShortcuts(lab);
render(<App lab={lab} />, document.body);
