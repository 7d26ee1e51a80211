// The page: a door, and behind it a terminal or plain lines. sshgame/web/channel.py has the messages.
"use strict";

const ANSWER_MS = 8000;
const ALIVE_MS = 15000;
const LONGEST_RETRY_MS = 5000;
const MOST_LINES = 2000;
const MOST_TYPED = 5000;
const TOO_LARGE = 1009;
const KEYS = {
  escape: "\x1b", tab: "\t", up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D",
};

const element = (id) => document.getElementById(id);
const { mode, command } = document.body.dataset;
const serverName = document.title;
const touch = matchMedia("(pointer: coarse)").matches;
const BrowserSocket = WebSocket;

// The connection

let socket = null;
let timer = 0;
let retries = 0;

function send(...message) {
  if (socket?.readyState === BrowserSocket.OPEN) socket.send(JSON.stringify(message));
}

// A paste that is cut short keeps its closing mark, and the game then says that it was too long.
function type(text) {
  const characters = [...text];
  if (characters.length > MOST_TYPED) characters.splice(MOST_TYPED - 6, characters.length - MOST_TYPED);
  send("stdin", characters.join(""));
}

function after(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

function disconnect() {
  clearTimeout(timer);
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
}

function connect() {
  disconnect();
  socket = new BrowserSocket(`${location.origin.replace("http", "ws")}/socket`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
    // The bookmark is in the history's entry, which a reload keeps and a new link does not.
    const path = decodeURIComponent(location.pathname);
    send("hello", path, view.size, zone, history.state, element("code").value);
  };
  socket.onmessage = ({ data }) => {
    after(ALIVE_MS, checkAlive);
    if (typeof data === "string") return receive(...JSON.parse(data));
    retries = 0;
    showNotice("");
    view.write(data);
  };
  socket.onclose = ({ code }) => {
    if (code === TOO_LARGE) showDoor("That was too much to send at once.");
    else retry();
  };
  after(ANSWER_MS, retry);
}

function receive(kind, body) {
  if (kind === "bookmark") history.replaceState(body, "");
  else if (kind === "wait") retry(body);
  else if (kind === "private") element("code").hidden = false;
  else if (kind === "ended") showDoor(body || view.finish());
}

// A network that has changed, or a phone that has slept, leaves a socket that only seems open.
function checkAlive() {
  if (socket?.readyState !== BrowserSocket.OPEN) return;
  send("alive");
  after(ANSWER_MS, retry);
}

function retry(words) {
  disconnect();
  if (!history.state) return showDoor(words ?? "The server cannot be reached from this address.");
  showNotice(words ?? "Reconnecting…");
  const wait = Math.min(500 * 2 ** retries++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
  // A forgotten tab would take over a match that its player has since begun elsewhere.
  if (!document.hidden || history.state.playing) after(wait, connect);
}

function wake() {
  if (document.hidden) return;
  if (mode === "plain") document.title = serverName;
  if (socket) checkAlive();
  else if (retries && history.state) connect();
}

// The door

function showNotice(words) {
  element("notice").textContent = words;
  element("notice").hidden = !words;
}

function showOnly(id) {
  for (const each of ["door", "screen", "plain"]) element(each).hidden = each !== id;
}

function showDoor(words) {
  disconnect();
  const hadPlayed = history.state !== null;
  history.replaceState(null, "");
  document.title = serverName;
  showNotice("");
  showOnly("door");
  element("words").textContent = words;
  const refused = !hadPlayed && element("code").hidden && !["", "data"].includes(command);
  document.body.classList.toggle("refused", refused);
  const again = refused ? "Try again" : "Connect again";
  element("start").textContent = element("code").hidden ? again : "Link this browser";
  // An invitation is spent by now, so the way back is the lobby's.
  if (hadPlayed) history.replaceState(null, "", mode === "plain" ? "/plain" : "/");
  element(element("code").hidden ? "start" : "code").focus();
}

async function start() {
  element("code").hidden = true;
  await view.open();
  connect();
}

// The full screen

function chooseFontSize() {
  const [width, height] = touch && innerWidth > innerHeight && innerHeight < 500
    ? [innerHeight, innerWidth - 200]
    : [innerWidth, element("terminal").clientHeight];
  // A cell is 0.6 by 1.32 of the font's size, and a whole number of the device's pixels.
  const fits = (columns, rows) => {
    const cell = Math.min(width / columns, ((height / rows - 1) * 0.6) / 1.32);
    return (Math.floor(cell * devicePixelRatio) + 0.05) / devicePixelRatio / 0.6;
  };
  // Each of these sizes has larger boards than one a little smaller. The last is a phone's.
  const size = [fits(120, 36), fits(100, 30), fits(80, 24)].find((each) => each >= 13);
  return Math.min(size ?? Math.max(fits(44, 31), Math.min(fits(44, 24), 11), 8), 24);
}

// The terminal would swallow pasting, reloading and zooming.
function leaveToBrowser(event) {
  const ours = !(event.ctrlKey && /^[vrl0=+-]$/.test(event.key)) && !/^F(5|6|11|12)$/.test(event.key);
  if (!ours) event.stopPropagation();
}

const screenView = {
  size: [80, 24],
  terminal: null,

  async open() {
    showOnly("screen");
    if (!this.terminal) {
      await document.fonts.load("1em 'Roboto Mono'").catch(() => {});
      this.create();
    }
    element("terminal").querySelector("textarea").focus();
  },

  // The terminal's script is reached only through the WebSocket that it opens, and it never opens
  // another. So it is handed a stand-in, which lasts through every reconnection.
  create() {
    const view = this;
    window.WebSocket = class extends EventTarget {
      constructor(url) {
        super();
        const asked = new URL(url, location.origin).searchParams;
        view.size = [Number(asked.get("width")), Number(asked.get("height"))];
        view.terminal = this;
      }

      send(text) {
        const [kind, body] = JSON.parse(text);
        if (kind === "stdin") type(body);
        if (kind === "resize") send("resize", (view.size = [body.width, body.height]));
      }
    };
    const holder = element("terminal");
    holder.className = "textual-terminal";
    Object.assign(holder.dataset, { sessionWebsocketUrl: "/", fontSize: chooseFontSize() });
    createTerminal();
    window.WebSocket = BrowserSocket;
    // The terminal would open any address that a player has typed, at a click on it.
    window.open = () => null;
    holder.addEventListener("keydown", leaveToBrowser, true);
    // Or each tap on the board would bring a phone's keyboard up over it.
    if (touch) holder.querySelector("textarea").inputMode = "none";
  },

  // Each message is a whole frame, and players' text never holds an escape.
  write(data) {
    const text = new TextDecoder().decode(data);
    const last = (pattern) => [...text.matchAll(pattern)].at(-1)?.[1];
    const title = last(/\x1b\]2;([^\x1b]*)/g);
    if (title !== undefined) document.title = title || serverName;
    const cursor = last(/\x1b\[\?25([hl])/g);
    if (cursor && touch) showTextLine(cursor === "h");
    const copied = last(/\x1b\]52;c;([\w+/=]*)/g);
    if (copied) share(new TextDecoder().decode(Uint8Array.from(atob(copied), (c) => c.charCodeAt())));
    const rest = copied ? new TextEncoder().encode(text.replace(/\x1b\]52;[^\x07]*\x07/g, "")) : data;
    this.terminal.dispatchEvent(new MessageEvent("message", { data: rest }));
  },

  finish: () => "",
};

// The terminal's cursor shows only in a text field. A phone types into that through a real one.
let mirrored = [];
let wantsOneKey = false;

function showTextLine(shown) {
  wantsOneKey = false;
  element("keys").classList.toggle("typing", shown);
  if (!shown) {
    clearTextLine();
    element("typed").blur();
  }
}

function clearTextLine() {
  element("typed").value = "";
  mirrored = [];
}

function mirrorTextLine() {
  const now = Array.from(new Intl.Segmenter().segment(element("typed").value), (s) => s.segment);
  let same = 0;
  while (same < mirrored.length && mirrored[same] === now[same]) same++;
  type("\x7f".repeat(mirrored.length - same) + now.slice(same).join(""));
  mirrored = now;
  if (wantsOneKey) showTextLine(false);
}

// A phone allows copying only in answer to a tap, so there the text is offered with buttons.
async function share(text) {
  try {
    if (!touch) return await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP has no clipboard.
  }
  element("shared").value = text;
  element("send").hidden = !navigator.share;
  element("sharing").showModal();
  element("copy").focus();
}

function listenToTaps() {
  for (const button of element("keys").querySelectorAll("button")) {
    // The focus stays where it is, and so does the keyboard.
    button.onmousedown = (event) => event.preventDefault();
    if (button.dataset.key) button.onclick = () => type(KEYS[button.dataset.key]);
  }
  element("keys").onsubmit = (event) => {
    event.preventDefault();
    type("\r");
    clearTextLine();
  };
  element("letter").onclick = () => {
    showTextLine(true);
    wantsOneKey = true;
    element("typed").focus();
  };
  element("typed").onblur = () => wantsOneKey && showTextLine(false);
  element("typed").oninput = mirrorTextLine;
  element("typed").onkeydown = ({ key }) => {
    if (key === "Backspace" && !mirrored.length) type("\x7f");
  };
  element("copy").onclick = () => {
    element("shared").select();
    document.execCommand("copy");
  };
  element("send").onclick = () => navigator.share({ text: element("shared").value }).catch(() => {});

  // A swipe is the mouse's wheel.
  let from = 0;
  element("terminal").addEventListener("touchstart", ({ touches }) => (from = touches[0].clientY));
  element("terminal").addEventListener("touchmove", ({ touches: [{ clientX, clientY }], target }) => {
    if (Math.abs(from - clientY) < 30) return;
    const wheel = { deltaY: Math.sign(from - clientY), deltaMode: 1, clientX, clientY, bubbles: true };
    target.dispatchEvent(new WheelEvent("wheel", wheel));
    from = clientY;
  });
}

// Plain mode

function addLine(text, className = "") {
  const lines = element("lines");
  lines.append(Object.assign(document.createElement("p"), { textContent: text, className }));
  if (lines.children.length > MOST_LINES) lines.firstChild.remove();
}

const plainView = {
  size: [0, 0],

  open() {
    showOnly("plain");
    element("line").focus();
    element("ask").onsubmit = (event) => {
      event.preventDefault();
      if (!socket) return;
      addLine(`> ${element("line").value}`, "own");
      type(`${element("line").value}\n`);
      element("line").value = "";
    };
  },

  write(data) {
    const lines = new TextDecoder().decode(data).replaceAll("\x07", "").split("\n").filter(Boolean);
    for (const line of lines) addLine(line);
    element("lines").lastChild?.scrollIntoView();
    if (document.hidden && lines.length) document.title = `${lines.at(-1)} - ${serverName}`;
  },

  finish: () => "",
};

const downloadView = {
  size: [0, 0],
  parts: [],

  open() {
    this.parts = [];
  },

  write(data) {
    this.parts.push(data);
  },

  finish() {
    const href = URL.createObjectURL(new Blob(this.parts));
    const download = "my-data.json";
    Object.assign(document.createElement("a"), { href, download }).click();
    return `Saved as ${download}.`;
  },
};

// The terminal's script would start as the page loads, and obey its query.
const createTerminal = window.onload;
window.onload = null;
history.replaceState(history.state, "", location.origin + location.pathname);

const view = command === "data" ? downloadView : mode === "plain" ? plainView : screenView;

if (mode === "plain") {
  element("other-mode").textContent = "The full screen";
  element("other-mode").href = location.pathname.replace(/^\/plain\/*/i, "/");
  element("lobby").href = "/plain";
} else {
  element("other-mode").href = `/plain${location.pathname}`.replace(/\/$/, "");
}
element("enter").onsubmit = (event) => {
  event.preventDefault();
  start();
};
listenToTaps();
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
if (history.state) start();
