/** A stretch of someone's text. With `href`, it is a web address. */
export interface Span {
  text: string;
  href?: string;
}

/** Chinese has no space after an address. Invisible marks could disguise one, so they end it too. */
const address = /\bhttps?:\/\/[^\s<>"\p{C}，。、；：！？（）「」“”]+/giu;

/** Cuts text into its web addresses and what lies between. Joined, the spans are the text again. */
export function splitAtLinks(text: string): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const match of text.matchAll(address)) {
    const link = withoutPunctuation(match[0]);
    const href = hrefOf(link);
    if (!href) continue;
    spans.push({ text: text.slice(done, match.index) }, { text: link, href });
    done = match.index + link.length;
  }
  return [...spans, { text: text.slice(done) }].filter((span) => span.text !== "");
}

/** The end of the sentence isn't part of the address, nor is a bracket that it didn't open. */
function withoutPunctuation(link: string): string {
  return link.replace(link.includes("(") ? /[.,;:!?']+$/ : /[.,;:!?')]+$/, "");
}

function hrefOf(link: string): string | undefined {
  try {
    const url = new URL(link);
    // In https://bank.example@other.example the host isn't the one that a reader sees first.
    return url.username || url.password ? undefined : url.href;
  } catch {
    return undefined;
  }
}
