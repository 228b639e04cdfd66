// Shows what the gateway draws, and sends back taps and keys. It knows no rules and no sentences.

/**
 * @typedef {object} Picture
 * @property {Record<string, string>} [parts]
 * @property {Record<string, string>} [root]
 * @property {string} [title]
 * @property {number} [screen]
 * @property {string[]} [say]
 * @property {string} [alert]
 * @property {boolean} [beat]
 * @property {boolean} [ended]
 * @property {string} [go]
 * @property {string} [post_to]
 */

/**
 * @typedef {object} Line a stream of pictures, and the way back
 * @property {EventSource} stream
 * @property {AbortController} posts
 * @property {string} postTo
 * @property {number} posted
 * @property {string[]} unsent
 * @property {boolean} busy
 */

const RETRY_MS = 500;
const ANSWER_MS = 2000; // so that the questions, a stream and a POST stay within a browser's six connections
const OPEN_MS = 4000;
const SILENT_MS = 4500; // the gateway speaks every second, and poor Wi-Fi may hold that up for a few more
const CONFIRM_MS = 2000;
const MOST_IN_A_POST = 15;
const NO_SCREEN = -1;
const SETTLE_MS = 350; // after a tap or a new screen, for how long a tap cannot be meant
const SECOND_TAP_MS = 1000; // for how long a tap may be repeated by someone who thinks that it missed
const QUESTION_PLACES = ["", "top", "bottom", "left", "right"]; // the style sheet's, the usual one first
const RING_STEPS = 60;
const LINES_SPOKEN = 40;
const LONGEST_KEY = 20;
const SET_HERE = ["style", "data-shown", "data-at", "data-locked", "inert"]; // attributes that a picture leaves alone
/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
/** @type {Record<string, number[]>} */
const TONES = { turn: [660, 880], hurry: [990, 740, 990, 740] };

const { body, documentElement: root } = document;
const byTouch = matchMedia("(pointer: coarse)");
const isBoard = body.classList.contains("board");

/** @type {Line | undefined} */
let line;
/** @type {AudioContext | undefined} */
let audio;
/** @type {Element | null} */
let beforeDialog = null;
/** @type {Element | null} */
let clicked = null;
/** @type {number | undefined} the screen that a finger came down on */
let pressedOn;
/** @type {{box: DOMRect, screen: number} | undefined} the control that was last tapped */
let tapped;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
/** @type {HTMLVideoElement | undefined} */
let video;
/** @type {HTMLButtonElement | null} the last that was pressed, since iOS before 15.4 names no submitter */
let submitter = null;
let loading = false;
let nextLoad = 0;
let cameBack = false; // by the browser's history, so the address is not a wish
let repeatable = 0; // a timer, for as long as the last tap may be repeated
let search = 0;
let nextTry = 0;
let ended = false;
let screen = NO_SCREEN;
let settling = 0;
let clockSetAt = 0;

// The link

// A phone in a pocket must count as away. A laptop's tab in the background still calls its player.
const inPocket = () => document.hidden && byTouch.matches && !isBoard;
const isOnline = () => body.classList.contains("online");
const isSettling = () => body.classList.contains("settling");

function stopSearching() {
  search += 1;
  clearTimeout(nextTry);
}

/** @param {number} delay */
function searchIn(delay) {
  stopSearching();
  if (!ended) nextTry = setTimeout(askForGateway, delay);
}

function hangUp() {
  stopSearching();
  line?.stream.close();
  line?.posts.abort();
  line = undefined;
  screen = NO_SCREEN; // each stream numbers its own
  body.classList.remove("online");
}

/** Questions overlap, since one that was lost with the Wi-Fi never fails. A silent stream is kept meanwhile. */
async function askForGateway() {
  const mine = search;
  const question = new AbortController();
  setTimeout(() => question.abort(), ANSWER_MS);
  nextTry = setTimeout(() => {
    body.classList.remove("online");
    askForGateway();
  }, RETRY_MS);
  const script = await fetch("/alive", { cache: "no-store", signal: question.signal })
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  if (!script || mine !== search) return;
  hangUp();
  if (script.startsWith("/static/") && !import.meta.url.endsWith(script)) location.reload();
  else openLine();
}

/** @param {Line} lost */
function replaceLine(lost) {
  if (lost !== line) return;
  hangUp();
  searchIn(RETRY_MS);
}

function openLine() {
  const address = new URL(body.dataset.stream ?? "", location.href);
  if (!cameBack) address.search ||= location.search;
  const stream = new EventSource(address.href);
  /** @type {Line} */
  const mine = { stream, posts: new AbortController(), postTo: "", posted: 0, unsent: [], busy: false };
  line = mine;
  searchIn(OPEN_MS);
  stream.onmessage = (message) => {
    /** @type {Picture} */
    const picture = JSON.parse(message.data);
    mine.postTo = picture.post_to ?? mine.postTo;
    show(picture);
    searchIn(SILENT_MS);
  };
  stream.onerror = () => replaceLine(mine);
}

function connect() {
  hangUp();
  if (body.dataset.stream && !ended && !inPocket()) askForGateway();
}

/**
 * One POST at a time keeps the taps in order. A refusal needs no answer, since the stream will say why.
 * @param {Line} mine
 */
async function post(mine) {
  mine.busy = true;
  while (mine === line && mine.unsent.length > 0) {
    const messages = mine.unsent.splice(0, MOST_IN_A_POST).join("\n");
    mine.posted += 1;
    const options = { method: "POST", body: messages, signal: mine.posts.signal };
    await fetch(`${mine.postTo}/${mine.posted}`, options).catch(() => replaceLine(mine));
  }
  mine.busy = false;
}

/** @param {object} input */
function send(input) {
  if (!line) return;
  line.unsent.push(JSON.stringify(input));
  if (!line.busy) post(line);
}

/** @param {object} input a tap, a key or a field's text */
function act(input) {
  if (isOnline()) send({ ...input, screen });
}

document.addEventListener("visibilitychange", () => {
  if (inPocket() || !line) connect();
});
addEventListener("pagehide", hangUp);
addEventListener("online", connect);
addEventListener("offline", connect);

// The first pages

/**
 * The next page takes this one's place in the same document. So the tap on a form allows sound in the game,
 * and the history holds no form and no link for Back to return to.
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function load(address, options) {
  if (loading) return;
  loading = true;
  clearTimeout(nextLoad);
  try {
    const answer = await fetch(address, options);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (answer.redirected || !options) history.replaceState(null, "", answer.url);
    root.lang = page.documentElement.lang;
    root.dir = page.documentElement.dir;
    patch(body, page.body);
  } catch {
    document.getElementById("unanswered")?.removeAttribute("hidden");
  }
  loading = false;
  begin();
}

function begin() {
  clearTimeout(nextLoad);
  if ("waiting" in body.dataset) nextLoad = setTimeout(() => load(location.href), CONFIRM_MS);
  connect();
}

/** @param {HTMLFormElement} form */
function submit(form) {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (submitter?.form === form && submitter.name) fields.set(submitter.name, "");
  cameBack = false;
  load(form.action, { method: "POST", body: fields });
}

addEventListener("click", (event) => {
  if (body.dataset.stream || !(event.target instanceof Element)) return;
  submitter = event.target.closest("button");
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  load(link.href);
});

addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  cameBack = persisted || arrival?.type === "back_forward";
  if (!cameBack || body.dataset.stream) return begin();
  // The guest may have been let in since this form was shown.
  const address = new URL(location.href);
  address.searchParams.delete("again");
  load(address.href);
});

// Showing

/**
 * Make one element's children like another's, keeping those that stay, with their focus and their motion.
 * @param {Element} old
 * @param {ParentNode} wanted
 */
function patchChildren(old, wanted) {
  /** @param {Node} node */
  const idOf = (node) => (node instanceof Element ? node.id : "");
  const children = [...wanted.childNodes].filter((node) => node instanceof Element || node instanceof Text);
  const ids = new Set(children.map(idOf));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  const spare = [...old.childNodes];
  const kept = children.map((child) => {
    const at = spare.findIndex((node) => node.nodeName === child.nodeName && idOf(node) === idOf(child));
    return at < 0 ? child : patch(spare.splice(at, 1)[0], child);
  });
  for (const node of spare) node.remove();
  kept.forEach((node, at) => {
    if (old.childNodes[at] === node) return;
    // Moving an element would restart its motion and drop its focus, so text makes way for it.
    while (node.parentNode === old && old.childNodes[at] instanceof Text && old.childNodes[at] !== node) {
      old.childNodes[at].remove();
    }
    if (old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] ?? null);
  });
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} wanted
 */
function patch(old, wanted) {
  if (old instanceof Element && wanted instanceof Element) {
    for (const name of old.getAttributeNames()) {
      if (!wanted.hasAttribute(name) && !SET_HERE.includes(name)) old.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    patchChildren(old, wanted);
  } else if (old.nodeValue !== wanted.nodeValue) {
    old.nodeValue = wanted.nodeValue;
  }
  return old;
}

/** A field is set only when the gateway has changed it, so that what is half typed stays. */
function fillFields() {
  for (const field of document.querySelectorAll("input, select")) {
    if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) continue;
    const { value, shown, on, entry } = field.dataset;
    if (value === undefined || value === shown) continue;
    field.dataset.shown = value;
    if (field instanceof HTMLInputElement && on) field.checked = value === on;
    // A refused remark comes back to its empty line. To a form's field, this may be a late echo of its typing.
    else if (field !== document.activeElement || !(field.value || entry)) field.value = value;
  }
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function textOf(field) {
  const { on, off } = field.dataset;
  return field instanceof HTMLInputElement && on ? (field.checked ? on : off) : field.value;
}

/** They go with each tap, since what was typed while the link was down has not been sent. */
function formFields() {
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const fields = document.querySelectorAll(".field [data-entry]");
  return Object.fromEntries([...fields].map((field) => [field.dataset.entry, textOf(field)]));
}

const firstProblem = () => document.querySelector(".field + .problem");

/** @param {Element | null} earlier the dialog that was open */
function followDialog(earlier) {
  const dialog = document.querySelector("[role=dialog]");
  if (dialog === earlier) return;
  if (!earlier) beforeDialog = document.activeElement;
  for (const part of document.querySelectorAll("#top button, #top a, #main, #panel, #hand, #tools, #aside")) {
    part.toggleAttribute("inert", dialog !== null);
  }
  // The keys scroll only what has the focus.
  const next = dialog
    ? (dialog.querySelector("form input") ?? dialog.querySelector(".body[tabindex]") ?? dialog)
    : beforeDialog;
  if (next instanceof HTMLElement) next.focus();
  // Each open dialog has a step in the history for Back to take. One that is left over is used again.
  const depth = Number(dialog?.id.split("-")[1]);
  if (depth > Number(history.state)) history.pushState(depth, "");
}

addEventListener("popstate", () => {
  if (document.querySelector("[role=dialog]")) act({ action: "close" });
});

// For a browser that does not know `inert`.
addEventListener("focusin", ({ target }) => {
  const dialog = document.querySelector("[role=dialog]");
  if (dialog instanceof HTMLElement && target instanceof Element && target.closest("[inert]")) dialog.focus();
});

/** The title has the words. An alert interrupts a screen reader, where the log would wait its turn. */
function warnOfHurry() {
  const urgent = document.getElementById("urgent");
  const words = root.dataset.alert === "hurry" ? document.title : "";
  if (urgent && urgent.textContent !== words) urgent.textContent = words;
}

/** @param {string[]} lines */
function speak(lines) {
  const log = document.getElementById("spoken");
  if (!log) return;
  log.append(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  while (log.children.length > Math.max(LINES_SPOKEN, lines.length)) log.children[0].remove();
}

/** @param {number[]} tones */
async function ring(tones) {
  if (!audio) return; // a browser allows neither sound nor vibration before the first tap
  navigator.vibrate?.(tones.flatMap(() => [90, 50]));
  if (audio.state !== "running") {
    await resumeSound();
    if (!root.dataset.alert) return; // it took a tap, and the turn is over
  }
  for (const [place, frequency] of tones.entries()) {
    const at = audio.currentTime + place * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 0.25);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.25);
  }
}

function tick() {
  const clock = document.querySelector(".clock");
  if (!(clock instanceof HTMLElement) || !isOnline()) return;
  const grace = Number(clock.dataset.grace) - (performance.now() - clockSetAt) / 1000;
  const left = Math.max(0, Number(clock.dataset.left) + Math.min(0, grace));
  const figure = String(Math.ceil(left)) + (grace > 0 ? `+${Math.ceil(grace)}` : "");
  if (clock.textContent !== figure) clock.textContent = figure;
  // Each change repaints the page, so the ring moves only by steps that can be seen.
  clock.style.setProperty("--share", String(Math.ceil((RING_STEPS * left) / Number(clock.dataset.whole)) / RING_STEPS));
}

function settle() {
  body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => body.classList.remove("settling"), SETTLE_MS);
}

/** @param {Picture} picture */
function show(picture) {
  if (picture.beat) send({});
  if (picture.go) location.replace(picture.go);
  ended ||= Boolean(picture.ended || picture.go);
  if (picture.root || screen !== NO_SCREEN) body.classList.add("online");
  if (!picture.root) return;
  if (location.search && !isBoard) history.replaceState(null, "", "/"); // its wish has been granted
  body.classList.toggle("ended", ended);
  const dialog = document.querySelector("[role=dialog]");
  const problem = firstProblem();
  const focusedPart = document.activeElement?.closest("#hand, #panel");
  for (const [id, markup] of Object.entries(picture.parts ?? {})) {
    const part = document.getElementById(id);
    if (part) patchChildren(part, Object.assign(document.createElement("template"), { innerHTML: markup }).content);
    if (id === "top") clockSetAt = performance.now();
  }
  for (const [name, value] of Object.entries(picture.root)) root.setAttribute(name, value);
  document.title = picture.title ?? document.title;
  const isNewScreen = (picture.screen ?? 0) !== screen;
  if (isNewScreen) settle();
  screen = picture.screen ?? 0;
  fillFields();
  // A screen reader would lose its place with the card that was played.
  if (document.activeElement === body && !clicked) focusedPart?.querySelector("button")?.focus();
  followDialog(dialog);
  if (isNewScreen) placeQuestion();
  lockUnderTap();
  keepAwake();
  if (firstProblem() !== problem) firstProblem()?.scrollIntoView({ block: "center" });
  tick();
  speak(picture.say ?? []);
  warnOfHurry();
  if (picture.alert) ring(TONES[picture.alert]);
}

setInterval(tick, 200);

// A second tap

/** @param {Element} control */
function liesOnTapped(control) {
  if (!tapped) return false;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return left < tapped.box.right && tapped.box.left < right && top < tapped.box.bottom && tapped.box.top < bottom;
}

/** In the first place where none of its answers lies on the control that opened it. */
function placeQuestion() {
  const question = document.querySelector(".dialog.question");
  if (!(question instanceof HTMLElement)) return;
  for (const place of QUESTION_PLACES) {
    question.dataset.at = place;
    if (![...question.querySelectorAll(".stack button")].some(liesOnTapped)) return;
  }
  question.dataset.at = QUESTION_PLACES[0];
}

/** What has nowhere else to go, such as the next bid, takes no tap until a second one is unlikely. */
function lockUnderTap() {
  const isRecent = repeatable !== 0 && tapped?.screen !== screen;
  for (const control of document.querySelectorAll("button")) {
    const isRisky = control.matches("[data-action]:not([data-harmless])");
    control.toggleAttribute("data-locked", isRecent && isRisky && liesOnTapped(control));
  }
}

/** @param {Element} control */
function noteTap(control) {
  tapped = { box: control.getBoundingClientRect(), screen };
  clearTimeout(repeatable);
  repeatable = setTimeout(() => {
    repeatable = 0;
    lockUnderTap();
  }, SECOND_TAP_MS);
}

// Keeping the screen awake

/** Plain HTTP has no wake lock, but a browser keeps the screen on for a video. This one is a blank pixel. */
function makeVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  const srcObject = canvas.captureStream();
  setInterval(() => canvas.getContext("2d")?.fillRect(0, 0, 1, 1), 1000); // only drawing makes a frame
  const made = Object.assign(document.createElement("video"), { srcObject, muted: true, playsInline: true });
  made.setAttribute("aria-hidden", "true");
  return body.appendChild(made);
}

/** Safari wants a sound track too, and allows it only in a tap. It may pause music, so muting stops it. */
function giveVideoSound() {
  if (!(audio && video?.srcObject instanceof MediaStream && navigator.vendor.startsWith("Apple"))) return;
  if (video.srcObject.getAudioTracks().length === 0) {
    const silence = audio.createMediaStreamDestination().stream;
    video.srcObject = new MediaStream([...video.srcObject.getTracks(), ...silence.getTracks()]);
  }
  video.muted = !root.dataset.sound;
}

/** @param {boolean} wanted */
function playVideo(wanted) {
  if (!wanted) return video?.pause();
  video ??= makeVideo();
  if (!root.dataset.sound) video.muted = true;
  if (video.paused) video.play().catch(() => {}); // it is tried again at the next picture or tap
}

/** @param {boolean} wanted */
function holdWakeLock(wanted) {
  if (wanted) {
    wakeLock ??= navigator.wakeLock.request("screen").catch(() => (wakeLock = undefined));
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

function keepAwake() {
  const wanted = Boolean(root.dataset.awake) && !ended && !document.hidden;
  if (navigator.wakeLock) holdWakeLock(wanted);
  else playVideo(wanted);
}

document.addEventListener("visibilitychange", keepAwake);

// Taps and keys

/** iOS interrupts the audio at each lock, and leaves it so. */
async function resumeSound() {
  if (audio && audio.state !== "running") await audio.resume().catch(() => {});
}

function allowSound() {
  audio ??= new AudioContext();
  resumeSound();
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) resumeSound();
});
addEventListener("touchend", allowSound); // iOS sends no click for a tap beside the controls

addEventListener("pointerdown", () => {
  pressedOn = isSettling() ? NO_SCREEN : screen;
});

addEventListener("click", (event) => {
  allowSound();
  giveVideoSound();
  keepAwake();
  // A click from a keyboard or a screen reader has no press before it.
  const pressed = event.detail > 0 && pressedOn !== undefined;
  const meant = pressed ? pressedOn === screen : !isSettling();
  const target = event.target instanceof Element ? event.target.closest("[data-action]") : null;
  pressedOn = undefined;
  clicked = pressed ? target : null;
  if (!(target instanceof HTMLElement && (meant || "harmless" in target.dataset))) return;
  if (pressed) noteTap(target);
  act({ action: target.dataset.action, fields: formFields() });
  settle();
});

addEventListener("input", ({ target: field }) => {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) return;
  if (!field.dataset.entry) return;
  // Safari leaves the focus in a number as a switch is tapped, and the switch may change that number.
  const focused = document.activeElement;
  if (focused !== field && focused instanceof HTMLInputElement) focused.blur();
  act({ action: field.dataset.entry, value: textOf(field) });
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  if (!form.dataset.entry) return submit(form);
  if (!isOnline()) return;
  act({ action: form.dataset.entry, value: new FormData(form).get("text") });
  form.reset();
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (isBoard || !line || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Tab") clicked = null;
  if (!(target instanceof HTMLElement) || /^(Tab|Shift|CapsLock|F5|F1[12])$/.test(key)) return;
  allowSound();
  if (key !== "Escape" && target.matches("input, select")) return;
  // Enter presses a button that was reached by Tab, but not one that the mouse has left focused.
  if ((key === "Enter" || key === " ") && target.matches("a, button") && target !== clicked) return;
  if (event.repeat && !(key in KEY_NAMES) && key !== "Backspace") return;
  if (root.dataset.place === "game" && !document.querySelector("[role=dialog]")) {
    event.preventDefault();
    target.blur(); // or the Enter that ends a typed move would press this button instead
  } else if (key === "/" || /^F\d$/.test(key) || (key === "Enter" && target === clicked)) {
    event.preventDefault();
  }
  if (key.length <= LONGEST_KEY) act({ key: KEY_NAMES[key] ?? key.toLowerCase() });
});
