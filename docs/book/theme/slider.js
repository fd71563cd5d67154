// Shows the frame that a figure's slider stands at. The program has drawn them all: nothing is computed here.

const PLAY = { whole: 6000, shortestFrame: 200, longestFrame: 1000 }; // in milliseconds

/**
 * What weaver/slider.lua packs: each line of SVG once, and for each frame the numbers of its lines.
 * @typedef {{ setting: string, outcome: string, lines: number[] }} PackedFrame
 * @type {Map<string, { lines: string[], frames: PackedFrame[] }>} By the address of its script.
 */
const reels = new Map();

/** @param {string} src */
async function loadFrames(src) {
  await runScript(src);
  const { lines, frames } = reels.get(src) ?? { lines: [], frames: [] };
  return frames.map((frame) => {
    const svg = frame.lines.map((number) => lines[number]).join("\n");
    return { ...frame, address: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) };
  });
}

/** @param {Element} figure */
function setUpSlider(figure) {
  const controls = part(".slider", HTMLElement, figure);
  const range = part("input", HTMLInputElement, controls);
  const picture = part("img", HTMLImageElement, figure);
  const count = Number(range.max) + 1;
  /** @type {ReturnType<typeof loadFrames> | undefined} */
  let frames;
  let timer = 0;

  const loaded = () => (frames ??= loadFrames(controls.dataset.frames ?? ""));

  async function show() {
    const { address, setting, outcome } = (await loaded())[range.valueAsNumber];
    picture.src = part("a", HTMLAnchorElement, figure).href = address;
    part("output b", HTMLElement, controls).textContent = setting;
    part("output span", HTMLElement, controls).textContent = outcome;
    range.ariaValueText = `${setting}; ${outcome}`;
  }

  function advance() {
    range.valueAsNumber = (range.valueAsNumber + 1) % count;
    show();
  }

  /** @param {boolean} playing */
  function play(playing) {
    controls.classList.toggle("playing", playing);
    clearInterval(timer);
    if (!playing) return;
    const pace = Math.min(Math.max(PLAY.whole / count, PLAY.shortestFrame), PLAY.longestFrame);
    timer = window.setInterval(advance, pace);
    advance();
  }

  range.addEventListener("input", () => {
    play(false);
    show();
  });
  part("button", HTMLButtonElement, controls).addEventListener("click", () => {
    play(!controls.classList.contains("playing"));
  });
  picture.addEventListener("click", () => play(false));
  // The frames are fetched as the reader nears the figure, and playing stops when it is left behind.
  new IntersectionObserver(
    (sightings) => (sightings.at(-1)?.isIntersecting ? loaded() : play(false)),
    {
      rootMargin: "100%",
    },
  ).observe(figure);
  controls.hidden = false;
}

document.querySelectorAll(".figure:has(.slider)").forEach(setUpSlider);
