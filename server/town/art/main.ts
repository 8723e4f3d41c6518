/** Renders the art. `npm run art -- avatars icons` renders only those parts. */

import { writeAvatars } from "./client/avatars.ts";

const clientArt = new URL("../../../clients/web/public/art/", import.meta.url);

writeAvatars(clientArt);
