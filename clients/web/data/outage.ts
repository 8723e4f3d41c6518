/** Why a visitor has to wait. A `busy` server took the socket, but put off the join. */
export type OutageCause = "unreachable" | "crowdedAddress" | "fullServer" | "busy";

const patienceMs = 3000;

/** A browser hides why a socket was refused, but a plain request to its address is told. */
export async function whyNoSocket(room?: string): Promise<OutageCause> {
  // A balancer chooses the node by the room, so this reaches the one that refused.
  const url = room === undefined ? "ws" : `ws?${new URLSearchParams({ room })}`;
  // By the code and not the status: a proxy answers 503 too, for a server that is away.
  const refusal = await fetch(url, { signal: AbortSignal.timeout(patienceMs) })
    .then((response) => response.json())
    .catch(() => undefined);
  if (refusal?.code === "rate_limited") return "crowdedAddress";
  return refusal?.code === "unavailable" ? "fullServer" : "unreachable";
}
