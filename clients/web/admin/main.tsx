import { render } from "preact";
import { followAddress } from "./control/address.ts";
import { restoreSession, signIn } from "./control/session.ts";
import { App } from "./view/app.tsx";
import "./view/style/controls.css";
import "./view/style/page.css";
import "./view/style/sections.css";

const linkedToken = followAddress(signIn);
await (linkedToken ? signIn(linkedToken) : restoreSession());
render(<App />, document.body);
