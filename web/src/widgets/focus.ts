/** What the keyboard goes on from: the spot of a board that Tab leads to, or the button that has replaced Stop. */
const SUCCESSORS = '.spot[tabindex="0"], .work button';

/**
 * Keeps the keyboard's place when the element with the focus leaves the page, as a token does once it is taken. The
 * focus goes to the nearest successor in the same card, or else to that card.
 */
export function keepFocusInPlace(): void {
  let ancestry: Element[] = [];
  addEventListener("focusin", (event) => {
    ancestry = event.composedPath().filter((each) => each instanceof Element);
  });
  const restore = (): void => {
    if (ancestry[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const remaining = ancestry.filter((each) => each.isConnected && each.closest(".card"));
    const successor = remaining.map((each) => each.querySelector<HTMLElement>(SUCCESSORS)).find(Boolean);
    const card = remaining[0]?.closest<HTMLElement>(".card");
    if (card && !successor) card.tabIndex = -1;
    (successor ?? card)?.focus({ preventScroll: true });
  };
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
}
