// The editor's keys and instant saving. Without this script the page is a plain form.
(() => {
  const form = document.getElementById("sheet");
  const texts = JSON.parse(document.getElementById("editor-texts").textContent);
  const rows = [...form.querySelectorAll(".row")];
  const status = document.getElementById("status");
  const undone = document.getElementById("undone");
  const { comment } = form.elements;
  const author = form.elements.author.value;
  const sheet = { inventory: form.elements.inventory.value, ...(form.elements.ruling && { ruling: "1" }) };
  const revisionBox = (row) => form.elements[`revision-${row.dataset.key}`];
  const rowOf = (key) => rows.find((row) => row.dataset.key === key);
  const isOurs = ({ fields }) => fields.inventory === sheet.inventory && fields.ruling === sheet.ruling;
  const say = (name, ...values) => texts[name].replace(/%s/g, () => values.shift());
  const suggestions = new Suggestions(form, rows);
  const comments = new Comments(comment, author, sheet, showStatus);
  const outbox = new Outbox(form.action, author, { onAnswer, onChange: showStatus });
  const proposal = new Proposal(document.getElementById("new-sense"), (fields, address) => send(fields, {}, address));
  const lastSaved = new Map(rows.map((row) => [row, stateOf(row)]));
  const undoable = []; // for each step taken on this page, what its rows said before it
  let current;
  let lastKey; // the key of the last command, until it is let go
  let elsewhere = ""; // a refusal for something other than a sentence of this page

  function send(fields, revisions, address) {
    elsewhere = "";
    outbox.add(fields, revisions, address);
  }

  function onAnswer(letter, answer) {
    const { fields } = letter;
    const problemIn = ({ refusal }) => (refusal === true ? texts.failed : refusal);
    if ("gloss" in fields) {
      proposal.answered(fields, answer);
      if (answer.refusal) elsewhere = `${problemIn(answer)} “${fields.gloss}”`;
    }
    for (const outcome of answer.outcomes ?? []) {
      const { key, refusal, state } = outcome;
      const row = isOurs(letter) && rowOf(key);
      if (refusal) comments.giveBack(key, fields);
      if (!row) {
        if (refusal) elsewhere = problemIn(outcome) + (fields.comment ? ` “${fields.comment}”` : "");
        continue;
      }
      row.dataset.problem = problemIn(outcome);
      if (state) revisionBox(row).value = state.revision;
      if (state) lastSaved.set(row, state);
      if (!isWaiting(key)) show(row, lastSaved.get(row));
      if (refusal && row.matches(".undone")) showUndone(row.dataset.problem, []);
      // What stands is not what was done here, so it is not ours to undo.
      if (refusal || !state.mine) for (const step of undoable) step.delete(row);
    }
    if (document.activeElement !== comment) comments.open(inHand());
    markChoice();
    suggestions.follow();
  }

  function showStatus() {
    for (const row of rows) {
      const waiting = isWaiting(row.dataset.key);
      row.classList.toggle("unsaved", waiting);
      row.querySelector(".problem").textContent = waiting ? outbox.trouble && texts.unsaved : row.dataset.problem ?? "";
      comments.show(row);
    }
    const count = outbox.letters.length;
    const refused = elsewhere || rows.find((row) => row.dataset.problem)?.dataset.problem;
    const drafts = form.querySelectorAll(".draft:not([hidden])").length;
    if (count) status.textContent = say(outbox.trouble || "unsaved", count);
    else status.textContent = refused || say(drafts ? "unsavedComments" : "saved", drafts);
    status.classList.toggle("unsaved", Boolean(count ? outbox.trouble : refused));
  }

  function isWaiting(key) {
    return outbox.letters.some((letter) => isOurs(letter) && key in letter.revisions);
  }

  function stateOf(row) {
    const { choice, trace } = row.dataset;
    return { choice, trace, wording: row.querySelector(".wording").textContent, comment: comments.saved(row) };
  }

  function show(row, { choice, trace, wording, comment }) {
    if (choice !== row.dataset.choice) row.querySelector(".bulk")?.remove();
    Object.assign(row.dataset, { choice, trace });
    row.querySelector(".wording").textContent = wording;
    row.querySelector(".comment").textContent = comment;
  }

  // Show a decision that is on its way as if it were saved.
  function anticipate(row, { choice, trace = "", comment }) {
    const decided = choice === "comment" ? {} : { choice, trace, wording: wordingOf(choice) };
    show(row, { ...stateOf(row), ...decided, ...(comment !== undefined && { comment }) });
  }

  function markChoice() {
    for (const button of form.querySelectorAll("button[name=choice]")) {
      button.classList.toggle("chosen", Boolean(button.value) && button.value === current?.dataset.choice);
    }
  }

  function inHand() {
    const ticked = rows.filter((row) => row.querySelector(":checked"));
    return ticked.length ? ticked : [current].filter(Boolean);
  }

  function move(row, scroll = true) {
    if (!row) return;
    if (row !== current && !row.matches(".undone")) showUndone("", []);
    current?.classList.remove("current");
    (current = row).classList.add("current");
    if (scroll) row.scrollIntoView({ block: "nearest" });
    markChoice();
    comments.open(inHand());
  }

  function wordingOf(choice) {
    const button = [...form.querySelectorAll("button[name=choice]")].find((one) => one.value === choice);
    return choice && (button?.dataset.wording ?? button?.querySelector("span")?.textContent ?? "");
  }

  // `changes` maps each row to its fields. Rows with the same fields go in one letter.
  function save(changes) {
    const letters = new Map();
    for (const [row, fields] of changes) {
      anticipate(row, fields);
      const same = JSON.stringify(fields);
      letters.set(same, { ...letters.get(same), [row.dataset.key]: Number(revisionBox(row).value) });
    }
    for (const [fields, revisions] of letters) send({ ...sheet, ...JSON.parse(fields) }, revisions);
  }

  // What pressing a button does to a row, or null if it does nothing.
  function changeOf(row, pressed) {
    const accepts = pressed === "suggested" || pressed === "confident";
    const choice = accepts ? suggestions.of(row) : pressed;
    if (accepts && !choice) return null;
    const note = comments.take(row);
    const noted = note === null ? null : { comment: note, opened: row.dataset.key };
    if (choice === "comment") return noted && { choice, ...noted };
    const wasSeen = choice && (suggestions.has(row) || row.dataset.trace);
    return { choice, trace: accepts ? "taken" : wasSeen ? "shown" : "", ...noted };
  }

  function decide(pressed) {
    const confident = rows.filter((row) => row.querySelector(".suggestion.confident"));
    const wanted = (pressed === "confident" ? confident : inHand()).map((row) => [row, changeOf(row, pressed)]);
    const changes = new Map(wanted.filter(([, fields]) => fields));
    if (!changes.size) return;
    const chosen = [...changes.keys()];
    if (pressed !== "comment") undoable.push(new Map(chosen.map((row) => [row, stateOf(row)])));
    showUndone("", []);
    save(changes);
    for (const box of form.querySelectorAll(".row :checked")) box.checked = false;
    move(current, false);
    if (pressed === "comment" || !pressed) return;
    const following = rows.slice(rows.indexOf(chosen.at(-1)) + 1);
    const next = following.find((row) => !row.dataset.choice) ?? following[0] ?? rows.find((row) => !row.dataset.choice);
    if (next) move(next);
    else document.getElementById("next").focus();
  }

  function undo() {
    while (undoable.at(-1)?.size === 0) undoable.pop();
    const step = undoable.pop();
    if (!step) return showUndone(texts.nothingToUndo, []);
    const changed = [...step.keys()];
    const what = [...new Set(changed.map((row) => stateOf(row).wording || texts.cleared))].join("; ");
    const sentence = changed[0].querySelector(".sentence > span").textContent;
    showUndone(changed.length > 1 ? say("undoneMany", what, changed.length) : say("undone", what, sentence), changed);
    save(new Map([...step].map(([row, { choice, trace }]) => [row, { choice, trace }])));
    move(changed[0]);
  }

  function showUndone(text, changed) {
    Object.assign(undone, { textContent: text, hidden: !text });
    for (const row of rows) row.classList.toggle("undone", changed.includes(row));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    decide(event.submitter.value);
    if (document.activeElement === event.submitter) event.submitter.blur();
  });
  form.addEventListener("click", (event) => {
    const { target, detail } = event;
    if (detail > 1 && target.closest("button, #next")) event.preventDefault(); // the rest of a double click
    else if (target.closest("#undo")) undo();
    else move(target.closest(".row"), false);
  });
  document.getElementById("next").addEventListener("click", function leave(event) {
    if (!outbox.letters.length || outbox.trouble) return;
    event.preventDefault(); // or the next page would offer what is still being saved
    setTimeout(() => this.click(), 50);
  });

  document.addEventListener("keyup", () => (lastKey = undefined));
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.repeat && (key === lastKey || key === "Enter")) return event.preventDefault();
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
    const box = { c: comment, "+": proposal.gloss }[key];
    const button = [...form.querySelectorAll("button[data-key]")].find((one) => one.dataset.key === key.toLowerCase());
    if (step) move(rows[rows.indexOf(current) + step]);
    else if (box) {
      box.focus();
      box.setSelectionRange(box.value.length, box.value.length);
    } else if (button && !event.repeat) button.click();
    else if (key === "Enter" && target.matches("input")) target.blur();
    else if (key === " " && !target.matches("button, input, summary, mark")) current?.querySelector("[type=checkbox]").click();
    else return;
    if (!step) lastKey = key;
    event.preventDefault();
  });

  for (const letter of outbox.letters.filter(isOurs)) {
    for (const row of rows) if (row.dataset.key in letter.revisions) anticipate(row, letter.fields);
  }
  for (const element of form.querySelectorAll("#status, #undo, .keys")) element.hidden = false;
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  // On a phone the panel lies over the page, and would hide the first sentence.
  move(rows.find((row) => !row.dataset.choice) ?? rows[0], matchMedia("(max-width: 50rem)").matches);
  outbox.send();
})();
