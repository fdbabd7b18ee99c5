// The editor's keys and instant saving. Without this script the page is a plain form.
(() => {
  const form = document.getElementById("sheet");
  const texts = JSON.parse(document.getElementById("editor-texts").textContent);
  const rows = [...form.querySelectorAll(".row")];
  const status = document.getElementById("status");
  const comment = form.elements.comment;
  const sheet = { inventory: form.elements.inventory.value, ...(form.elements.ruling && { ruling: "1" }) };
  const undoName = `undo:${form.dataset.user}:${location.pathname}:${sheet.inventory}`;
  const undoable = JSON.parse(sessionStorage.getItem(undoName) ?? "[]");
  const revisionBox = (row) => form.elements[`revision-${row.dataset.key}`];
  const rowOf = (key) => rows.find((row) => row.dataset.key === key);
  const isOurs = ({ fields }) => fields.inventory === sheet.inventory && fields.ruling === sheet.ruling;
  const suggestions = new Suggestions(form, rows);
  let current;
  let elsewhere = ""; // a refusal for a sentence that is not on this page

  const outbox = new Outbox(form.action, form.dataset.user, {
    onAnswer(letter, outcomes) {
      for (const { key, refusal, state } of outcomes) {
        const row = isOurs(letter) && rowOf(key);
        const problem = refusal === true ? texts.failed : refusal;
        if (!row) elsewhere = problem || elsewhere;
        else row.dataset.problem = problem;
        if (row && state) revisionBox(row).value = state.revision;
        if (row && !isWaiting(key)) show(row, state ?? { choice: "", wording: "" });
        const last = isOurs(letter) && !refusal && undoable.flat().findLast((step) => step.key === key);
        if (last) last.revision = state.revision;
      }
      sessionStorage.setItem(undoName, JSON.stringify(undoable.slice(-100)));
      suggestions.follow();
    },
    onChange() {
      for (const row of rows) {
        const waiting = isWaiting(row.dataset.key);
        row.classList.toggle("unsaved", waiting);
        row.querySelector(".problem").textContent = waiting ? outbox.trouble && texts.unsaved : row.dataset.problem ?? "";
      }
      const count = outbox.letters.length;
      const trouble = count && outbox.trouble;
      const refused = elsewhere || rows.find((row) => row.dataset.problem)?.dataset.problem;
      status.textContent = trouble ? texts[trouble].replace("%s", count) : count ? texts.unsaved : refused || texts.saved;
      status.classList.toggle("unsaved", Boolean(trouble || refused));
    },
  });

  function isWaiting(key) {
    return outbox.letters.some((letter) => isOurs(letter) && key in letter.revisions);
  }

  function show(row, state) {
    Object.assign(row.dataset, { choice: state.choice });
    row.querySelector(".wording").textContent = state.wording;
    if (state.comment !== undefined) row.querySelector(".comment").textContent = state.comment;
    markChoice();
  }

  function markChoice() {
    for (const button of form.querySelectorAll("button[name=choice]")) {
      button.classList.toggle("chosen", Boolean(button.value) && button.value === current?.dataset.choice);
    }
  }

  function move(row, scroll = true) {
    if (!row) return;
    current?.classList.remove("current");
    (current = row).classList.add("current");
    if (scroll) row.scrollIntoView({ block: "nearest" });
    markChoice();
  }

  function wordingOf(choice) {
    const button = [...form.querySelectorAll("button[name=choice]")].find((one) => one.value === choice);
    return choice && (button?.dataset.wording ?? button?.querySelector("span")?.textContent ?? "");
  }

  function save(chosen, choice, note) {
    const revisions = Object.fromEntries(chosen.map((row) => [row.dataset.key, Number(revisionBox(row).value)]));
    for (const row of chosen) {
      const kept = { choice: row.dataset.choice, wording: row.querySelector(".wording").textContent };
      show(row, choice === "comment" ? { ...kept, comment: note } : { choice, wording: wordingOf(choice), comment: note || undefined });
    }
    outbox.add({ ...sheet, choice, comment: note }, revisions);
  }

  function decide(choice) {
    const ticked = rows.filter((row) => row.querySelector(":checked"));
    const accepts = choice === "suggested" || choice === "confident";
    let chosen = ticked.length ? ticked : [current].filter(Boolean);
    if (choice === "confident") chosen = rows.filter((row) => row.querySelector(".suggestion.confident"));
    const choices = new Map(chosen.map((row) => [row, accepts ? suggestions.of(row) : choice]));
    if (accepts) chosen = chosen.filter((row) => choices.get(row));
    if (!chosen.length) return;
    if (choice !== "comment") undoable.push(chosen.map(({ dataset }) => ({ key: dataset.key, choice: dataset.choice })));
    for (const one of new Set(chosen.map((row) => choices.get(row)))) {
      save(chosen.filter((row) => choices.get(row) === one), one, comment.value);
    }
    comment.value = "";
    for (const row of ticked) row.querySelector(":checked").checked = false;
    if (choice === "comment" || !choice) return;
    const following = rows.slice(rows.indexOf(chosen.at(-1)) + 1);
    const next = following.find((row) => !row.dataset.choice) ?? following[0] ?? rows.find((row) => !row.dataset.choice);
    if (next) move(next);
    else document.getElementById("next").focus();
  }

  function undo() {
    for (const { key, choice, revision } of undoable.pop() ?? []) {
      const row = rowOf(key);
      if (row) save([row], choice, "");
      else outbox.add({ ...sheet, choice }, { [key]: revision ?? 0 }); // from the page before
      move(row);
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    decide(event.submitter.value);
    if (document.activeElement === event.submitter) event.submitter.blur();
  });
  form.addEventListener("click", ({ target }) => move(target.closest(".row"), false));
  document.getElementById("undo").addEventListener("click", undo);
  document.getElementById("next").addEventListener("click", function leave(event) {
    if (!outbox.letters.length || outbox.trouble) return;
    event.preventDefault(); // or the next page would offer what is still being saved
    setTimeout(() => this.click(), 50);
  });
  document.getElementById("new-sense").addEventListener("htmx:afterRequest", ({ detail, target }) => {
    if (!detail.successful) return;
    suggestions.follow();
    target.reset();
    document.activeElement.blur();
    markChoice();
  });

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (target.matches("input:not([type=checkbox]), select")) {
      if (target === comment && key === "Enter") {
        event.preventDefault();
        decide("comment");
      }
      if (key === "Escape" || (target === comment && key === "Enter")) target.blur();
      return;
    }
    if (event.altKey || event.metaKey || (event.ctrlKey && key !== "z")) return;
    const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[key];
    const box = { c: comment, "+": document.querySelector("[name=gloss]") }[key];
    const button = [...form.querySelectorAll("button[data-key]")].find((one) => one.dataset.key === key.toLowerCase());
    if (step) move(rows[rows.indexOf(current) + step]);
    else if (box) box.focus();
    else if (button && !event.repeat) button.click();
    else if (key === "Enter" && target.matches("input")) target.blur();
    else if (key === " " && !target.matches("button, input, summary, mark")) current?.querySelector("[type=checkbox]").click();
    else return;
    event.preventDefault();
  });

  for (const element of form.querySelectorAll("#status, #undo, .keys")) element.hidden = false;
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  // On a phone the panel lies over the page, and would hide the first sentence.
  move(rows.find((row) => !row.dataset.choice) ?? rows[0], matchMedia("(max-width: 50rem)").matches);
  outbox.send();
})();
