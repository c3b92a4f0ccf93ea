// The page follows the system's theme unless the reader has chosen the other
// one, which data-theme on the root element then names.
(() => {
  const root = document.documentElement;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const key = "knightbook-theme";

  /** @type {string | null} */
  let chosen = null;
  try {
    chosen = localStorage.getItem(key);
  } catch {
    // Storage is refused in some frames; the choice then lasts for this page.
  }

  /** @param {string | null} theme */
  function apply(theme) {
    if (theme === "light" || theme === "dark") root.dataset.theme = theme;
    else delete root.dataset.theme;
  }
  apply(chosen);

  const isDark = () => (chosen ? chosen === "dark" : systemDark.matches);

  function toggle() {
    const dark = !isDark();
    chosen = dark === systemDark.matches ? null : dark ? "dark" : "light";
    apply(chosen);
    try {
      if (chosen) localStorage.setItem(key, chosen);
      else localStorage.removeItem(key);
    } catch {
      // As above.
    }
  }

  addEventListener("DOMContentLoaded", () => {
    const button = document.createElement("button");
    const describe = () => button.setAttribute("aria-pressed", String(isDark()));
    button.type = "button";
    button.className = "bar-theme";
    button.title = "Dark theme";
    button.setAttribute("aria-label", button.title);
    button.addEventListener("click", () => {
      toggle();
      describe();
    });
    systemDark.addEventListener("change", describe);
    describe();
    document.querySelector(".bar nav")?.append(button);
  });

  // Print in the light theme. A print style sheet is not enough, as figures draw on a canvas.
  addEventListener("beforeprint", () => apply("light"));
  addEventListener("afterprint", () => apply(chosen));
})();
