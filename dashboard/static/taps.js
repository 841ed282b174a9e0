// The browser's half of the dashboard: it keeps the state, and sends taps to the server in order.
//
// One message is under way at a time, and taps made meanwhile wait for the next. A message holds
// the state that its taps apply to, so sending it twice, or to a new session, does no harm.

const RESEND_MS = 3000;
const LONGEST_ADDRESS = 30000; // the server refuses requests not much longer
const LARGEST_FILE = 1000000;

let send = null;
let state = null;
let keys = {};
let queue = [];
let underWay = null;
let number = 0;
let timer = null;
let firstDigit = null;

const show = (status) => (document.documentElement.dataset.znif = status);
const scrollToTop = () => document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);

function transmit() {
  clearTimeout(timer);
  show("busy");
  send?.("sent", { ...underWay, attempt: Date.now() });
  timer = setTimeout(transmit, RESEND_MS);
}

function flush() {
  underWay = { number: ++number, state, taps: queue };
  queue = [];
  transmit();
}

function tap(what) {
  queue.push(what);
  if (state && !underWay) flush();
}

// The history entry also holds what is not in the address, such as the steps to undo.
const stateInHistory = () => ({
  ...history.state?.znif,
  ...Object.fromEntries(new URLSearchParams(location.search)),
});

function remember(before) {
  const shared = Object.entries(state).filter(([key]) => !key.startsWith("_"));
  const query = new URLSearchParams(shared).toString();
  const fits = query.length <= LONGEST_ADDRESS;
  const address = location.pathname + (query && fits ? `?${query}` : "");
  const isNewPage = before.page !== state.page;
  const isNewEntry = isNewPage || state._milestone;
  delete state._milestone;
  const { _notice, ...lasting } = state;
  history[isNewEntry ? "pushState" : "replaceState"]({ znif: lasting }, "", address);
  if (isNewEntry) scrollToTop();
}

// A choice that was refused leaves the markup as it was, and so is not painted over.
function resetMenus() {
  for (const option of document.querySelectorAll(".znif option[selected]")) option.selected = true;
}

function receive(answer) {
  keys = answer.keys;
  document.title = `${answer.title} · Znif Advisor`;
  if (!state) {
    state = stateInHistory();
    if (queue.length || Object.keys(state).some((key) => !(key in answer.state))) return flush();
  } else if (answer.number !== number) {
    return underWay || flush(); // a new session, after the connection was lost
  } else if (underWay) {
    const before = state;
    state = { ...answer.state };
    underWay = null;
    remember(before);
    if (state._notice) resetMenus();
  }
  clearTimeout(timer);
  if (queue.length) return flush();
  if (answer.then) timer = setTimeout(() => tap(answer.then), answer.pause * 1000);
  show(answer.waiting || answer.then ? "waiting" : "idle");
}

function onClick({ target }) {
  const arm = target.closest?.("[data-piece=open]");
  if (arm) return tap(`way:${arm.dataset.arm}`);
  const control = target.closest?.("[data-tap]");
  if (!control) return;
  // In one column, what such a control changes is out of sight above it.
  if (control.closest("[data-top]") && matchMedia("(max-width: 720px)").matches) scrollToTop();
  const source = control.dataset.from && document.getElementById(control.dataset.from);
  tap(control.dataset.tap + (source ? source.value : ""));
}

function onChange({ target }) {
  const prefix = target.dataset?.change;
  if (!prefix) return;
  if (target.type !== "file") return tap(prefix + target.value);
  if (!target.files.length) return;
  // The server knows the encodings. One byte over the limit is enough for it to refuse a file.
  const reader = new FileReader();
  reader.onload = () => tap(prefix + (reader.result.split(",")[1] ?? ""));
  reader.readAsDataURL(target.files[0].slice(0, Math.ceil(LARGEST_FILE * 1.05)));
  target.value = "";
}

function onKey(event) {
  const isTyping = event.target.matches?.("input, textarea, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (/^[0-6]$/.test(key) && firstDigit === null) {
    firstDigit = key;
  } else if (/^[0-6]$/.test(key)) {
    tap(`tile:${Math.max(firstDigit, key)}-${Math.min(firstDigit, key)}`);
    firstDigit = null;
  } else if (key !== "-" && key !== "shift") {
    firstDigit = null;
    if (!Object.hasOwn(keys, key)) return;
    event.preventDefault();
    tap(keys[key]);
  }
}

function onHistory() {
  [state, queue] = [stateInHistory(), []];
  flush();
}

document.addEventListener("click", onClick);
document.addEventListener("change", onChange);
document.addEventListener("keydown", onKey);
document.addEventListener("pointerdown", () => (firstDigit = null));
window.addEventListener("popstate", onHistory);

// Mounted twice: before the page, to send, and after it, with the server's answer. On loading,
// the two start in either order.
export default function ({ data, setStateValue }) {
  if (data) return void receive(data);
  const isFirst = !send;
  send = setStateValue;
  if (isFirst && underWay) transmit();
}
