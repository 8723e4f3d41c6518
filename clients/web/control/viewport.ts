/** Keeps `page` within what a phone's keyboard leaves visible. Safari doesn't resize a page for it. */
export function fitToViewport(page: HTMLElement): void {
  const viewport = window.visualViewport;
  if (!viewport) return;
  const fit = () => {
    // Someone who has magnified the page wants to pan it, not to have it shrink.
    const covered = viewport.scale < 1.01 && viewport.height < innerHeight - 1;
    page.style.setProperty("--visible-top", covered ? `${viewport.offsetTop}px` : null);
    page.style.setProperty("--visible-height", covered ? `${viewport.height}px` : null);
  };
  viewport.addEventListener("resize", fit);
  viewport.addEventListener("scroll", fit);
}
