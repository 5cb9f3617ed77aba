/** How long a figure lives. Whatever reaches outside it (window listeners, timers, observers, workers) ends with it. */

const lifetimes = new Map<HTMLElement, AbortController>();

/** Aborts once the figure has left the page. */
export function lifetimeOf(figure: HTMLElement): AbortSignal {
  const lifetime = lifetimes.get(figure) ?? new AbortController();
  lifetimes.set(figure, lifetime);
  return lifetime.signal;
}

export const onTeardown = (signal: AbortSignal, action: () => void): void => signal.addEventListener("abort", action);

export function tearDownDeparted(): void {
  for (const [figure, lifetime] of lifetimes) {
    if (figure.isConnected) continue;
    lifetimes.delete(figure);
    lifetime.abort();
  }
}
