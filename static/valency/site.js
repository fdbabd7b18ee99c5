// Small conveniences. Every page works without them.
for (const type of ["htmx:sendError", "htmx:responseError", "htmx:afterSwap"]) {
  document.addEventListener(type, () => {
    document.getElementById("offline").hidden = type === "htmx:afterSwap";
  });
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.limit) return;
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
  target.setCustomValidity(size > target.dataset.limit ? target.form.dataset.tooLarge : "");
  target.reportValidity();
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[type=search]")?.focus();
  }
  const search = event.target.closest(".quick");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (search && step) {
    event.preventDefault();
    const stops = [...search.querySelectorAll("[type=search], a")];
    stops[stops.indexOf(event.target) + step]?.focus();
  }
});
