// Saves the entry as it is typed, and presses its buttons without a reload. It works without this.
{
  const PAUSE = 900; // ms after the last key
  const RETRY = 3000;
  const FIELDS = { KeyG: "gloss", KeyP: "typed-pattern", KeyE: "add-example" }; // with Alt and Shift
  const form = () => document.getElementById("entry");
  const hasFlag = (name) => name in form().dataset;
  let edits = 0; // made so far
  let saved = hasFlag("unsaved") ? -1 : 0; // of them
  let timer;
  let queue = Promise.resolve(); // one request at a time, since each needs the last one's revision
  let leaving = false;

  const isDirty = () => edits !== saved;
  const inTurn = (task) => (queue = queue.then(task).catch(reportError));

  function tell(message, isFault = false) {
    const status = document.getElementById("saved");
    status.textContent = form().dataset[message];
    status.classList.toggle("refused", isFault);
  }

  // The form as the site now has it; or why not: "offline", "signedOut" or "failed".
  async function post(button) {
    const body = new FormData(form());
    if (button?.name) body.set(button.name, button.value);
    body.set("script", "1");
    body.set("csrfmiddlewaretoken", document.cookie.match(/csrftoken=(\w+)/)?.[1] ?? "");
    try {
      const response = await fetch(form().action, { method: "POST", body, signal: AbortSignal.timeout(60000) });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      if (response.status >= 500) return "offline";
      const isSignedOut = response.status === 403 || response.redirected;
      return page.getElementById("entry") ?? (isSignedOut ? "signedOut" : "failed");
    } catch {
      return "offline";
    }
  }

  function saveSoon(delay = PAUSE) {
    clearTimeout(timer);
    timer = setTimeout(() => inTurn(autosave), delay);
  }

  async function autosave() {
    if (!isDirty() || hasFlag("conflict")) return;
    const sent = edits;
    const answer = await post();
    if (typeof answer === "string") {
      tell(answer, true);
      if (answer === "offline") saveSoon(RETRY);
    } else if ("conflict" in answer.dataset) {
      await press(); // again, with whatever was typed meanwhile
    } else {
      if (!("unsaved" in answer.dataset)) saved = sent;
      refresh(answer);
      if (edits !== sent) tell("saving");
    }
  }

  // Only what follows from the fields: the author may still be typing in them.
  function refresh(answer) {
    const focused = document.activeElement.id;
    for (const fresh of answer.querySelectorAll("[data-live]")) {
      const old = document.getElementById(fresh.id);
      if (old && !old.isEqualNode(fresh)) old.replaceWith(fresh);
    }
    if (document.activeElement === document.body) document.getElementById(focused)?.focus();
  }

  async function press(button) {
    const focused = document.activeElement;
    const caret = focused.selectionStart;
    form().inert = true; // what is typed now would be lost with the old form
    const answer = await post(button);
    form().inert = false;
    if (answer === "signedOut") return submitPlainly(button);
    if (typeof answer === "string") {
      focused.focus();
      tell(answer, true);
      if (isDirty()) saveSoon(RETRY);
      return;
    }
    form().replaceWith(answer);
    saved = hasFlag("unsaved") ? -1 : edits;
    prepare();
    const wanted = ["conflict", answer.dataset.focus, focused.id, "gloss", "add-sense"];
    const target = wanted.map((id) => document.getElementById(id)).find((one) => one && !one.disabled);
    target.focus();
    const end = target.id === focused.id && !answer.dataset.focus ? caret : target.value?.length;
    if (target.selectionStart != null) target.setSelectionRange(end, end);
    if (target.id === "gloss") target.closest("[data-part]").scrollIntoView({ block: "start" });
  }

  // The site then asks for the password, and saves what the form held.
  function submitPlainly(button) {
    leaving = true;
    form().requestSubmit(button?.isConnected ? button : undefined);
  }

  function prepare() {
    document.getElementById("keys").hidden = false;
    const part = form().elements.part.value;
    history.replaceState(null, "", form().action + (part ? `?part=${part}` : ""));
  }

  async function leave(go) {
    await autosave();
    go(); // if it is still unsaved, the browser asks
  }

  document.addEventListener("input", ({ target }) => {
    if (target.form !== form() || "choice" in target.dataset) return;
    const list = target.closest(".several");
    if (list && target.value && target === list.lastElementChild) {
      list.append(Object.assign(target.cloneNode(true), { value: "" }));
    }
    edits += 1;
    if (hasFlag("conflict")) return;
    tell("saving");
    saveSoon();
  });

  document.addEventListener("submit", (event) => {
    const { target, submitter } = event;
    if (leaving || !target.closest("main")) return;
    event.preventDefault();
    inTurn(() => (target.id === "entry" ? press(submitter) : leave(() => target.submit())));
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || !isDirty() || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if ("discard" in link.dataset) {
      leaving = true;
    } else {
      event.preventDefault();
      inTurn(() => leave(() => location.assign(link.href)));
    }
  });

  addEventListener("beforeunload", (event) => isDirty() && !leaving && event.preventDefault());

  function openNeighbour(step) {
    const parts = [...form().querySelectorAll("[data-part]")];
    const next = parts[parts.findIndex((part) => part.id === "open") + step];
    document.getElementById(next ? `open-${next.dataset.part}` : "close")?.click();
  }

  function move(from, direction) {
    const row = from.closest(".slot-fields, .pattern-fields, .example-fields, [data-part]");
    row?.querySelector(`.tools [value$=" ${direction}"]`).click();
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const command = event.ctrlKey || event.metaKey;
    const direction = { ArrowUp: "up", ArrowDown: "down" }[key];
    const field = document.getElementById(FIELDS[event.code]);
    if (command && key === "Enter") openNeighbour(event.shiftKey ? -1 : 1);
    else if (command && key === "s") document.getElementById("save").click();
    else if (event.altKey && event.shiftKey && direction) move(target, direction);
    else if (event.altKey && event.shiftKey && field) field.focus();
    else if (key === "Escape" && target.closest("#open")) document.getElementById("close").click();
    else if (key === "Enter" && target.matches("#entry textarea")) saveSoon(0); // a text is one line
    else return;
    event.preventDefault();
  });

  prepare();
}
