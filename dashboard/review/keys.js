// What Streamlit's shortcuts cannot do: N for the note, and one decision for a key held down.
if (!window.postlensKeys) {
  window.postlensKeys = true;
  const noteField = () => document.querySelector(".st-key-pl-actions input");

  window.addEventListener("keydown", (event) => {
    if (!noteField() || event.ctrlKey || event.metaKey || event.altKey) return;
    const field = event.target.closest?.("textarea, input:not([type=checkbox], [type=radio])");
    if (field) {
      // Hand the keys back. A choice from a list needs its own Enter and Escape.
      const isDone = ["Enter", "Escape"].includes(event.key) && !event.isComposing;
      if (isDone && field.role !== "combobox") setTimeout(() => field.blur());
    } else if (event.repeat && /^[a-z]$/i.test(event.key)) {
      event.stopImmediatePropagation();
    } else if (event.key.toLowerCase() === "n") {
      event.preventDefault();
      noteField().focus();
    }
  }, true);

  // A mask that kept the focus after its click would swallow the keys.
  window.addEventListener("change", ({ target }) => {
    if (noteField() && target.matches('[data-testid="stMain"] [type=checkbox]')) target.blur();
  }, true);

  // Each new post is read from its start.
  let shown;
  new MutationObserver(() => {
    const post = document.querySelector("[data-post]")?.dataset.post;
    if (post && post !== shown) document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
    shown = post;
  }).observe(document.body, { childList: true, subtree: true });
}
