// A classic script, so that it runs before the first paint and the page never flashes.

const chosenTheme = localStorage.getItem("theme");
if (chosenTheme) document.documentElement.dataset.theme = chosenTheme;

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element) || !event.target.closest("#theme-button")) return;
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (dataset.theme === system) localStorage.removeItem("theme");
  else localStorage.setItem("theme", dataset.theme);
});
