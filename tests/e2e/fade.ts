import type { Visitor } from "../support/visitor.ts";

/** A room fades in, and a picture that is taken meanwhile differs from every later one. */
export function skipFadeIn({ page }: Visitor): Promise<void> {
  return page.locator(".world").evaluate((world) => {
    for (const animation of world.getAnimations()) animation.finish();
  });
}
