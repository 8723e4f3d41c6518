import { useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import type { Game } from "../../control/game.ts";
import { invitation } from "../../data/address.ts";
import { words } from "../../data/words.ts";

const loopback = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function Invite({ game }: { game: Game }) {
  const toSpot = useSignal(false);
  const copied = useSignal("");
  const input = useRef<HTMLInputElement>(null);
  const [x = 0, y = 0] = game.session.me?.walk.path.at(-1) ?? [];
  const link = invitation(
    location.href,
    game.session.roomId.value,
    toSpot.value ? [x, y] : undefined,
  );

  async function copy(): Promise<void> {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // A page on plain http, as on a home network, has only the old way.
      if (!document.execCommand("copy")) return;
    }
    copied.value = link;
  }

  return (
    <div class="invite">
      <QrCode text={link} />
      <div class="stack">
        <input ref={input} readOnly aria-label={words.inviteLink} value={link} />
        <label class="check">
          <input
            type="checkbox"
            onChange={({ currentTarget }) => {
              toSpot.value = currentTarget.checked;
            }}
          />
          {words.toThisSpot}
        </label>
        <button type="button" class="primary" aria-live="polite" onClick={copy}>
          {copied.value === link ? words.copied : words.copy}
        </button>
        {"share" in navigator && (
          <button type="button" onClick={() => navigator.share({ url: link }).catch(() => {})}>
            {words.share}
          </button>
        )}
        {loopback.test(location.hostname) && <p class="muted">{words.localOnly}</p>}
      </div>
    </div>
  );
}

function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { ecc: "M", border: 4 }), [text]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" role="img" aria-label={words.qrCode} viewBox={`0 0 ${size} ${size}`}>
      <path d={squares.join("")} />
    </svg>
  );
}
