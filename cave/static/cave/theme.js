// Gives the page this device's theme before it is drawn, and whenever that may have changed.

{
  const root = document.documentElement;

  /** @param {boolean} isLight */
  const show = (isLight) => {
    root.classList.toggle("light", isLight);
    const colour = getComputedStyle(root).getPropertyValue("--page");
    document.querySelector("[name=theme-color]")?.setAttribute("content", colour);
  };

  const showStored = () => {
    try {
      show(JSON.parse(localStorage.preferences).lightTheme === true);
    } catch {
      show(false);
    }
  };

  showStored();
  for (const type of ["storage", "pageshow"]) addEventListener(type, showStored);
  // From the checkbox itself, since storage may be off.
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.dataset.preference === "lightTheme") {
      show(target.checked);
    }
  });
}
