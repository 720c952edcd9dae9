// Says so when a page fails to load. A classic script with no imports, since they are what fails.

{
  /** Milliseconds. */
  const PATIENCE = 15_000;
  const notice = Object.assign(document.createElement("div"), { className: "empty" });
  notice.setAttribute("role", "alert");

  /** @param {string} reason */
  const fail = (reason) => {
    const retry = { className: "button primary", onclick: () => location.reload() };
    /** @type {(tag: string, textContent: string, props?: object) => HTMLElement} */
    const part = (tag, textContent, props) =>
      Object.assign(document.createElement(tag), { textContent, ...props });
    notice.replaceChildren(
      part("h2", "This page did not load"),
      part("p", reason),
      part("button", "Try again", retry),
    );
    document.getElementById("main")?.prepend(notice);
  };

  const isBlank = () => !document.getElementById("main")?.textContent?.trim();

  /** @param {unknown} error Those of the API have a code, and words that are meant for the user. */
  const threw = (error) => {
    const isWorded = error instanceof Error && "code" in error;
    if (isBlank()) fail(isWorded ? error.message : "Something went wrong while drawing it.");
  };

  /** @param {ErrorEvent} event */
  const erred = ({ target, error }) => {
    if (target instanceof HTMLScriptElement) fail("Part of it could not be fetched.");
    else if (target === window) threw(error);
  };
  addEventListener("error", erred, true);
  addEventListener("unhandledrejection", ({ reason }) => threw(reason));

  setTimeout(() => {
    if (!isBlank()) return;
    fail("The table is not answering.");
    const recovery = new MutationObserver(() => {
      if (notice.parentElement?.textContent?.trim() === notice.textContent) return;
      notice.remove();
      recovery.disconnect();
    });
    recovery.observe(document.body, { childList: true, subtree: true });
  }, PATIENCE);
}
