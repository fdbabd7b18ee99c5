// Small conveniences. Every page works without them.
{
  const banner = document.getElementById("offline");
  let probe;

  // The page may make no further request of its own, so the banner asks until the site answers.
  const watch = () => {
    clearTimeout(probe);
    probe = setTimeout(async () => {
      const options = { cache: "no-store", signal: AbortSignal.timeout(5000) };
      const response = await fetch(banner.dataset.health, options).catch(() => null);
      if (response?.ok) banner.hidden = true;
      else watch();
    }, 2000);
  };

  for (const type of ["htmx:sendError", "htmx:responseError"]) {
    document.addEventListener(type, () => {
      banner.hidden = false;
      watch();
    });
  }
  document.addEventListener("htmx:afterSwap", () => (banner.hidden = true));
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

// Signing in again, perhaps in another tab, changes the token that an open form holds.
// Capturing sets the new one before htmx reads the form.
document.addEventListener("submit", ({ target }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token && target.elements.csrfmiddlewaretoken) target.elements.csrfmiddlewaretoken.value = token;
}, true);
