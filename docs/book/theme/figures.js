// A tap on a figure opens it at its full size, and from there it can be saved with its caption.

const SAVED = { scale: 2, margin: 24, font: "15px sans-serif", lineHeight: 22 };

const viewer = part("#viewer", HTMLDialogElement);
const viewerPicture = part("#viewer img", HTMLImageElement);
const viewerCaption = part("#viewer p", HTMLParagraphElement);
const saveButton = part("#viewer .save", HTMLButtonElement);

/**
 * A canvas refuses to give back a picture from file://, so each figure also comes as a script.
 * @type {Map<string, string>} The SVG, by the address of its script.
 */
const drawings = new Map();

/** @param {string} src A file, or a slider's frame, which is in memory already. */
async function drawable(src) {
  const picture = Object.assign(new Image(), { src });
  if (src.endsWith(".svg")) {
    const script = src.replace(/svg$/, "js");
    await runScript(script);
    picture.src = `data:image/svg+xml,${encodeURIComponent(drawings.get(script) ?? "")}`;
  }
  await picture.decode();
  return picture;
}

/**
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
function brokenIntoLines(text, fits) {
  const lines = [""];
  for (const word of text.split(/(?<= )|(?=\p{Script=Han})/u)) {
    lines.push(fits(lines.at(-1) + word) ? lines.pop() + word : word);
  }
  return lines;
}

/**
 * @param {HTMLImageElement} picture
 * @param {string} caption
 */
function withCaption(picture, caption) {
  const { scale, margin, font, lineHeight } = SAVED;
  const canvas = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.font = font;
  const fits = (/** @type {string} */ line) =>
    pen.measureText(line).width < picture.width - 2 * margin;
  const lines = brokenIntoLines(caption, fits);

  canvas.width = scale * picture.width;
  canvas.height = scale * (picture.height + lines.length * lineHeight + margin);
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.drawImage(picture, 0, 0);
  Object.assign(pen, { font, fillStyle: "black" });
  for (const [k, line] of lines.entries()) {
    pen.fillText(line, margin, picture.height + (k + 1) * lineHeight);
  }
  return canvas;
}

for (const picture of document.querySelectorAll("main a > img")) {
  if (!(picture instanceof HTMLImageElement)) continue;
  const name = picture.src.replace(/.*\/|\.svg$/g, "");
  const comesAsScript = picture.matches("[src^='figures/']");
  const caption = picture.closest(".figure")?.querySelector("p:has(> strong)");
  picture.parentElement?.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    Object.assign(viewerPicture, { src: picture.src, alt: picture.alt });
    viewerCaption.textContent = (caption?.textContent ?? picture.alt).replace(/\s+/g, " ");
    Object.assign(saveButton, { value: name, hidden: !comesAsScript });
    viewer.showModal();
  });
}

saveButton.addEventListener("click", async () => {
  const href = withCaption(
    await drawable(viewerPicture.src),
    viewerCaption.textContent,
  ).toDataURL();
  Object.assign(document.createElement("a"), { href, download: `${saveButton.value}.png` }).click();
});
