// The keys of annotating by pattern. Without this script its pages are plain links and forms.
(() => {
  const form = document.getElementById("sheet");
  const rows = [...document.querySelectorAll(".row")];
  const boxes = rows.map((row) => row.querySelector("[type=checkbox]"));
  const thisOne = document.getElementById("this-one");
  let current = 0;
  let isLeaving = false; // so that a second key does not act on a page that is on its way out

  function move(index, scroll = true) {
    if (!rows[index]) return;
    rows[current].classList.remove("current");
    rows[(current = index)].classList.add("current");
    rows[index].append(thisOne);
    if (scroll) rows[index].scrollIntoView({ block: "nearest" });
  }

  function count() {
    form.querySelector("output").value = `${boxes.filter((box) => box.checked).length}/${boxes.length}`;
  }

  // An odd one's own sense waits in the tab, so that it outlasts a refusal, an undo or a new sense.
  const oddName = (row) => `odd:${form.elements.author.value}:${row.dataset.use}`;

  function showOdd(row) {
    const sense = form.querySelector(`[name=choice][value="${sessionStorage.getItem(oddName(row))}"]`);
    const field = row.querySelector("[name=odd]");
    field.disabled = !sense;
    field.value = `${row.dataset.use}:${sense?.value}`;
    row.querySelector(".odd").textContent = sense ? `→ ${sense.dataset.wording}` : "";
  }

  function toggleOdd(senseId) {
    const name = oddName(rows[current]);
    if (sessionStorage.getItem(name) === senseId) sessionStorage.removeItem(name);
    else {
      sessionStorage.setItem(name, senseId);
      boxes[current].checked = true;
    }
    showOdd(rows[current]);
    count();
  }

  function press(control, isShifted) {
    if (!isShifted || control.name !== "choice") control.click();
    else if (rows.length) toggleOdd(control.value);
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (target.matches("input:not([type=checkbox]), select")) return key === "Escape" && target.blur();
    if (event.altKey || event.metaKey || (event.ctrlKey && key !== "z")) return;
    const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[key];
    const digit = event.shiftKey && key !== "+" && event.code.match(/^Digit(\d)$/)?.[1];
    const name = digit || key.toLowerCase();
    const control = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === name);
    if (step && form) move(current + step);
    else if (key === "+" && form) document.querySelector("[name=gloss]").focus();
    else if (key === " " && form && !target.matches("button, input, summary, mark")) boxes[current]?.click();
    else if (!control) return;
    else if (!event.repeat && !isLeaving) press(control, event.shiftKey);
    event.preventDefault();
  });
  document.addEventListener("submit", (event) => {
    if (isLeaving) event.preventDefault();
    isLeaving = true;
    setTimeout(() => (isLeaving = false), 5000); // the page is still here if loading was stopped
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  if (!form) return;

  form.addEventListener("change", count);
  form.addEventListener("click", ({ target }) => move(rows.indexOf(target.closest(".row")), false));
  form.addEventListener("pointermove", ({ target, pointerType, movementX, movementY }) => {
    const index = rows.indexOf(target.closest(".row"));
    if (pointerType === "mouse" && (movementX || movementY) && index !== current) move(index, false);
  });
  thisOne.addEventListener("click", (event) => {
    event.stopPropagation();
    if (event.target.value) toggleOdd(event.target.value);
    event.target.blur();
  });
  rows.forEach(showOdd);
  thisOne.hidden = !rows.length || !thisOne.querySelector("button");
  document.getElementById("invert").addEventListener("click", ({ currentTarget }) => {
    for (const box of form.querySelectorAll("[name=use]")) box.checked = !box.checked; // never a decided use
    count();
    currentTarget.blur(); // or the space bar would press it again
  });
  for (const element of form.querySelectorAll("#invert, .keys")) element.hidden = false;
  move(0, false);
  // On a phone the panel lies over the page, and would hide the first sentences.
  if (matchMedia("(max-width: 50rem)").matches) document.querySelector("main .notice, h2.group").scrollIntoView();
  count();
})();
