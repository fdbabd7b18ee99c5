// Reviewing from the keyboard. Every button works without this.
(() => {
  const cards = () => [...document.querySelectorAll(".candidate")];
  const decided = []; // each card's id and its verdict before, the latest last
  let undoing = false;
  let isSent = false; // whether the page is left by saving its form
  let byPointer = false; // how the last button was pressed
  let current = location.hash.slice(1);

  function select(card) {
    if (!card) return;
    current = card.id;
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }

  function move(card, step) {
    const next = cards()[cards().indexOf(card) + step];
    if (next) return select(next);
    current = card.id;
    document.querySelector(step > 0 ? "[rel=next]" : "[rel=prev]")?.focus();
  }

  document.addEventListener("keydown", (event) => {
    const editor = event.target.closest(".candidate details");
    if (editor && event.key === "Escape") {
      editor.open = false;
      return select(editor.closest(".candidate"));
    }
    if (editor && event.key === "Enter" && event.target.matches("textarea")) {
      event.preventDefault();
      return editor.querySelector(".primary").click();
    }
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select")) return;
    const card = document.getElementById(current)?.closest(".candidate") ?? cards()[0];
    const key = event.key.toLowerCase();
    if (!card || key.length > 1 || !"jkeuawr".includes(key)) return;
    event.preventDefault();
    if (key === "j" || key === "k") return move(card, key === "j" ? 1 : -1);
    if (event.repeat) return;
    if (key === "e" && card.querySelector("details")) {
      card.querySelector("details").open = true;
      card.querySelector("[name=term]").focus();
    } else if (key === "u") {
      const last = document.getElementById(decided.at(-1)?.id);
      if (!last || last.querySelector(".htmx-request")) return; // its verdict is still on the way
      undoing = true;
      last.querySelector(`[value=${decided.pop().verdict}]`)?.click();
      undoing = false;
      select(last);
    } else {
      card.querySelector(`[data-key=${key}]`)?.click();
    }
  });

  document.addEventListener("focusin", ({ target }) => {
    current = target.closest(".candidate")?.id ?? current;
  });

  // After the first half of a double click, another candidate's button may be under the pointer.
  document.addEventListener("click", (event) => {
    byPointer = event.detail > 0;
    if (event.detail > 1 && event.target.closest(".candidate button")) event.preventDefault();
  }, true);

  // The keyboard goes on to the next card at once; one that could not be saved takes the focus back.
  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    const card = detail.target.closest(".candidate");
    const verdict = detail.requestConfig.parameters.verdict;
    if (!card || !verdict || verdict === "open" || undoing) return;
    decided.push({ id: card.id, verdict: card.dataset.verdict });
    if (!byPointer) move(card, 1);
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const old = detail.target.closest(".candidate");
    if (!old) return;
    const card = document.getElementById(old.id);
    const isGone = detail.xhr.status === 404;
    card.querySelector(".unsaved").hidden = card !== old || isGone;
    card.querySelector(".gone").hidden = !isGone;
    if (card === old || card.querySelector(".problem")) select(card);
    else if (current === card.id && document.activeElement === document.body) card.focus({ preventScroll: true });
  });

  document.addEventListener("submit", ({ target }) => {
    isSent = target.matches(".term-form");
  });

  addEventListener("beforeunload", (event) => {
    if (isSent) return;
    const fields = [...document.querySelectorAll(":is(.candidate details, .term-form) :is(input, textarea)")];
    const isEdited = fields.some((field) => field.value !== field.defaultValue);
    if (isEdited || document.querySelector(".candidate .htmx-request, [data-draft]")) event.preventDefault();
  });

  document.querySelector(".keys")?.removeAttribute("hidden");
  (document.getElementById(current) ?? cards()[0])?.focus({ preventScroll: true });
})();
