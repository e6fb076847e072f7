// Unpacks the board and the files of a game's page, and leads back to the table as it was left.

/**
 * @param {HTMLElement} element
 * @param {string} type
 */
async function addressOfPacked(element, type) {
  const bytes = Uint8Array.from(atob(element.dataset.packed ?? ""), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return URL.createObjectURL(new Blob([await new Response(stream).blob()], { type }));
}

document.querySelectorAll("[data-packed]").forEach(async (element) => {
  if (element instanceof HTMLImageElement) element.src = await addressOfPacked(element, "image/svg+xml");
  if (element instanceof HTMLAnchorElement) element.href = await addressOfPacked(element, "text/plain");
});

const back = document.getElementById("back");
if (back instanceof HTMLAnchorElement) back.search = location.search;
