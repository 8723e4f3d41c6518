import { useEffect, useRef } from "preact/hooks";

/** Calls `work` now, and then regularly while the component is shown and the page is visible. */
export function useEvery(ms: number, work: () => unknown): void {
  const latest = useRef(work);
  latest.current = work;
  useEffect(() => {
    latest.current();
    const timer = setInterval(() => document.hidden || latest.current(), ms);
    return () => clearInterval(timer);
  }, [ms]);
}
