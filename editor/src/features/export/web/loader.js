const DOWNLOAD_TRIES = 3;

const files = JSON.parse(document.querySelector("#files").textContent);
const cover = document.querySelector("#cover");
const [bar, reload] = ["progress", "button"].map((tag) => cover.querySelector(tag));
let canvas = document.querySelector("canvas");

function stop(message) {
  canvas.blur();
  cover.querySelector("p").textContent = message;
  bar.hidden = true;
  cover.hidden = reload.hidden = false;
}

// Browsers keep a page silent until a gesture starts its sound, but let a hidden one play on.
function keepSoundInStep() {
  const contexts = [];
  const Original = window.AudioContext;
  if (!Original) return;
  window.AudioContext = class extends Original {
    constructor(...options) {
      super(...options);
      contexts.push(this);
    }

    resume() {
      return document.hidden ? this.suspend() : super.resume();
    }
  };
  for (const cause of ["keydown", "pointerup", "touchend", "visibilitychange"]) {
    addEventListener(cause, () => contexts.forEach((it) => it.resume()), { capture: true });
  }
}

// The game pauses, and lets go of every key, when its canvas loses the focus.
function pause() {
  canvas.blur();
  canvas.focus();
}

// A canvas keeps the focus as its window loses it.
function passOnFocus() {
  addEventListener("blur", () => canvas.blur());
  addEventListener("focus", () => cover.hidden && canvas.focus());
  // The Esc that leaves full screen never reaches the page.
  addEventListener("fullscreenchange", () => document.fullscreenElement || pause());
}

function guardInput() {
  // F3 and F11 are the game's, not the browser's.
  addEventListener("keydown", (event) => {
    if (event.key === "F3" || event.key === "F11") event.preventDefault();
  }, { capture: true });
  // The runtime misses the end of a touch while a finger is off the canvas, but never a cancel.
  addEventListener("touchend", ({ touches, changedTouches }) => {
    const isOff = (touch) => document.elementFromPoint(touch.clientX, touch.clientY) !== canvas;
    if (![...touches, ...changedTouches].some(isOff)) return;
    canvas.dispatchEvent(new TouchEvent("touchcancel", { changedTouches: [...changedTouches] }));
  });
}

// Chromium's device toolbar gives a canvas's size in the monitor's pixels, and the density of the
// phone that it imitates. Without that size, the runtime works out the right one.
function distrustImitatedPixels() {
  const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize: sizes }]) => {
    if (sizes && Math.abs(sizes[0].inlineSize - contentRect.width * devicePixelRatio) > 2) {
      delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
    }
  });
  observer.observe(canvas.parentElement);
}

// A name stands for one content, so the first try may come from the cache.
async function retrying(load) {
  for (let tried = 0; ; tried++) {
    try {
      return await load(tried);
    } catch (error) {
      if (tried + 1 === DOWNLOAD_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 * tried));
    }
  }
}

async function importScript(file, tried) {
  const script = await import(`./${file.name}${tried ? `?${Date.now()}` : ""}`);
  if (!script.default) throw new Error(`${file.name} was cut short`);
  return script;
}

async function download(file, tried) {
  const response = await fetch(file.name, { cache: tried ? "reload" : "default" });
  if (!response.ok) throw new Error(`${file.name}: HTTP ${response.status}`);
  const [reader, bytes] = [response.body.getReader(), new Uint8Array(file.size)];
  file.loaded = 0;
  for (let read; !(read = await reader.read()).done; file.loaded += read.value.length) {
    bytes.set(read.value, file.loaded);
    bar.value = (files.module.loaded ?? 0) + (files.pack.loaded ?? 0);
  }
  if (file.loaded < file.size) throw new Error(`${file.name} was cut short`);
  return bytes;
}

// A page from the cache names files that an update has since taken away.
async function isOutOfDate() {
  const response = await fetch(location.href, { cache: "reload" });
  const page = await response.text();
  return response.ok && !Object.values(files).every(({ name }) => page.includes(name));
}

// A lost context takes every texture with it, so the game goes on, paused, on a new canvas.
function outliveContext(runtime) {
  canvas.addEventListener("webglcontextlost", async () => {
    // A browser that took it from a hidden page might take the next as well.
    while (document.hidden) {
      await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
    }
    const lost = canvas;
    canvas = document.createElement("canvas");
    lost.replaceWith(canvas);
    try {
      await runtime.resume(canvas);
      outliveContext(runtime);
      canvas.focus();
      pause();
    } catch {
      stop("The browser has stopped the game's graphics. Reload to go on from your last save.");
    }
  }, { once: true });
}

async function play() {
  if (location.protocol === "file:") {
    return stop("A browser runs this page only from a web server, not from a folder.");
  }
  // The script takes hold of AudioContext as it loads.
  keepSoundInStep();
  bar.max = files.module.size + files.pack.size;
  let runtime, module, pack;
  try {
    [runtime, module, pack] = await Promise.all([
      retrying((tried) => importScript(files.script, tried)),
      retrying((tried) => download(files.module, tried)),
      retrying((tried) => download(files.pack, tried)),
    ]);
  } catch (error) {
    if (await isOutOfDate().catch(() => false)) return location.reload();
    console.error(error);
    return stop("The game did not download completely. Check your connection, and reload.");
  }
  distrustImitatedPixels();
  await runtime.default({ module_or_path: module });
  await runtime.start(canvas, pack);
  outliveContext(runtime);
  passOnFocus();
  guardInput();
  window.jumpline = {
    replay: (level, run) => runtime.replay(pack, level, run),
    status: () => JSON.parse(runtime.status()),
  };
  cover.hidden = true;
  canvas.focus();
}

reload.addEventListener("click", () => location.reload());
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    stop("The game has stopped. Reload to go on from your last save.");
  }
});
play().catch((error) => stop(`This game cannot start. ${error.message ?? error}`));
