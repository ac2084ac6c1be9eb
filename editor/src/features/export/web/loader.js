const canvas = document.querySelector("canvas");
const loading = document.querySelector("#loading");
const bar = loading.querySelector("progress");

// Browsers keep a page silent until sound is started from within a gesture.
function resumeSoundOnGestures() {
  const contexts = [];
  const Original = window.AudioContext;
  if (!Original) return;
  window.AudioContext = class extends Original {
    constructor(...options) {
      super(...options);
      contexts.push(this);
    }
  };
  const resume = () => contexts.forEach((context) => context.resume());
  for (const gesture of ["keydown", "pointerup", "touchend"]) {
    addEventListener(gesture, resume, { capture: true });
  }
}

async function download(name) {
  // Ask whether it changed, so that an update never mixes old files with new.
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} did not load (HTTP ${response.status}).`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let read; !(read = await reader.read()).done; ) {
    chunks.push(read.value);
    bar.value += read.value.length;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

async function play() {
  if (location.protocol === "file:") {
    throw new Error("A browser runs this page only from a web server, not from a folder.");
  }
  resumeSoundOnGestures();
  const [runtime, module, pack] = await Promise.all([
    import("./jumpline.js"),
    download("jumpline_bg.wasm"),
    download("game.pack"),
  ]);
  await runtime.default({ module_or_path: module });
  await runtime.start(canvas, pack);
  window.jumpline = { replay: (level, run) => runtime.replay(pack, level, run) };
  loading.remove();
  canvas.focus();
}

addEventListener("focus", () => canvas.focus());
// F3 and F11 are the game's, not the browser's.
addEventListener("keydown", (event) => {
  if (event.key === "F3" || event.key === "F11") event.preventDefault();
}, { capture: true });

play().catch((error) => {
  bar.remove();
  loading.querySelector("p").textContent = `This game cannot start. ${error.message ?? error}`;
});
