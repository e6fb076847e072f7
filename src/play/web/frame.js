// Fits the page to its surroundings: a window of its own, or a frame in a notebook cell.

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}

function followSystem() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.addEventListener("change", () => setTheme(dark.matches));
  setTheme(dark.matches);
}

/** @param {HTMLElement} frame */
function followNotebook(frame) {
  const host = frame.ownerDocument.body;
  const follow = () => setTheme(host.matches('[data-jp-theme-light="false"], .vscode-dark'));
  const themes = new MutationObserver(follow);
  themes.observe(host, { attributeFilter: ["data-jp-theme-light", "class"] });
  addEventListener("pagehide", () => themes.disconnect());
  follow();

  document.documentElement.classList.add("framed");
  frame.style.display = "block";
  frame.parentElement?.querySelector(".mexlab-still")?.setAttribute("hidden", "");
  const fit = () => {
    // A cell that is scrolled away or in a hidden tab measures 0, and must keep its height.
    const { height } = document.body.getBoundingClientRect();
    if (height > 0) frame.style.height = `${Math.ceil(height)}px`;
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.body);
  fit();
}

export function settleIn() {
  const frame = /** @type {HTMLElement | null} */ (window.frameElement);
  if (frame?.matches(".mexlab-play > iframe")) followNotebook(frame);
  else followSystem();
}
