/** The wait before the next try. Random, so that a restarted server isn't met by all at once. */
export function backoffMs(failures: number, random: () => number = Math.random): number {
  const ceiling = Math.min(500 * 2 ** failures, 8000);
  return ceiling * (0.25 + 0.75 * random());
}
