// The keys of annotating by pattern. Without this script its pages are plain links and forms.
(() => {
  const form = document.getElementById("sheet");
  const rows = [...document.querySelectorAll(".row")];
  const boxes = rows.map((row) => row.querySelector("[type=checkbox]"));
  let current = 0;
  let isLeaving = false; // so that a second key does not act on a page that is on its way out

  function move(index, scroll = true) {
    if (!rows[index]) return;
    rows[current].classList.remove("current");
    rows[(current = index)].classList.add("current");
    if (scroll) rows[index].scrollIntoView({ block: "nearest" });
  }

  function count() {
    form.querySelector("output").value = `${boxes.filter((box) => box.checked).length}/${boxes.length}`;
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (target.matches("input:not([type=checkbox]), select")) return key === "Escape" && target.blur();
    if (event.altKey || event.metaKey || (event.ctrlKey && key !== "z")) return;
    const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[key];
    const control = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === key.toLowerCase());
    if (step && form) move(current + step);
    else if (key === "+" && form) document.querySelector("[name=gloss]").focus();
    else if (key === " " && form && !target.matches("button, input, summary, mark")) boxes[current]?.click();
    else if (!control) return;
    else if (!event.repeat && !isLeaving) control.click();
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
