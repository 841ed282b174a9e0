// The browser's half of the table: it draws what the server sends, and sends taps in order.
//
// One message is under way at a time, and taps made meanwhile wait for the next. A message has an
// id and names what the table showed, so that sending it twice, or to a new session, does no harm.

const RESEND_MS = 2500;
const CHECK_CONNECTION_MS = 4000;
const DOUBLE_TAP = { ms: 400, px: 24 };
const FIELD_MS = 80; // for a text field to hand in its value before a tap is sent

function start() {
  const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const tables = new Map(); // by element: each with its data and its way to send
  let shown = null; // the one of them that was drawn last
  let queue = [];
  let underWay = null;
  let isSlow = false;
  let count = 0;
  let timer = null;
  let notBefore = 0;
  let isPressed = false;
  let pressedAt = 0; // the clicks that plotly passes on have no place
  let lastTap = null;
  let firstDigit = null;
  let heldLink = null;
  let dropped = null; // the id of a refused message, if taps were waiting behind it

  const page = document.documentElement.dataset;
  // Streamlit can mount an old table after its successor, and then take it away.
  function isMounted() {
    for (const root of tables.keys()) if (!root.isConnected) tables.delete(root);
    const latest = [...tables.values()].sort((a, b) => b.data.drawn - a.data.drawn)[0];
    shown = latest ?? shown;
    return Boolean(latest);
  }

  const after = (ms, action) => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };

  function transmit() {
    if (isMounted()) shown.send("sent", { ...underWay, attempt: Date.now() });
    else if (location.pathname !== shown.path) return forget();
    after(RESEND_MS, resend);
  }

  // Sending again would stop a script that is still at work, and start it from the top.
  function resend() {
    isSlow = true;
    tell();
    if (document.querySelector("[data-test-script-state=running]")) after(RESEND_MS, resend);
    else transmit();
  }

  function forget() {
    [queue, underWay, isSlow] = [[], null, false];
    tell();
  }

  // The taps that have not been saved are named, as soon as that is more than a moment.
  function tell() {
    const waiting = [...(underWay?.taps ?? []), ...queue].filter((tap) => !tap.startsWith("ai:"));
    const names = waiting.map((tap) => tap.replace(/^tile:/, "").replaceAll(/[:=]/g, " "));
    const listed = names.length ? `Waiting to be saved: ${names.join(", ")}.` : "";
    const offline = `Not connected. ${listed || "Your taps will wait here until the server is back."}`;
    const news = page.offline ? offline : isSlow && listed;
    if (news) document.body.dataset.news = news;
    else delete document.body.dataset.news;
  }

  function flush() {
    page.znif = "busy";
    if (performance.now() < notBefore) return after(FIELD_MS, flush);
    underWay = { id: `${tab}-${++count}`, taps: queue, seen: shown.data.seen };
    queue = [];
    transmit();
  }

  function tap(what) {
    if (!isMounted()) return;
    queue.push(what);
    if (!underWay) flush();
    tell();
  }

  function receive(next) {
    const { data, root } = next;
    // On a first load, each draw waits for this script to load, and they can finish out of order.
    if (tables.get(root)?.data.drawn > data.drawn) return;
    const before = shown;
    const isStale = isMounted() && shown.root !== root && shown.data.drawn > data.drawn;
    tables.set(root, { ...next, path: location.pathname });
    if (isStale) return;
    shown = tables.get(root);
    if (data.page !== before?.data.page) forget();
    const isAnswer = underWay?.id === data.answered;
    if (isAnswer && data.refused && queue.length) dropped = data.answered;
    paint();
    if (underWay && !isAnswer) return;
    if (isAnswer && data.refused) queue = [];
    [underWay, isSlow] = [null, false];
    clearTimeout(timer);
    tell();
    if (queue.length) return flush();
    page.znif = data.waiting || data.then ? "waiting" : "idle";
    if (data.then) after(data.then[1] * 1000, () => tap(data.then[0]));
    followHeldLink();
  }

  function followHeldLink() {
    const link = heldLink;
    heldLink = null;
    link?.click();
  }

  // Nothing is redrawn under a finger, as the tap would be lost with the button.
  function paint() {
    if (isPressed || !shown) return;
    const { root, data } = shown;
    const focused = root.contains(document.activeElement) && document.activeElement;
    const names = data.regions.map(([name]) => name);
    for (const old of [...root.children]) if (!names.includes(old.dataset.region)) old.remove();
    data.regions.forEach(([name, html], index) => {
      const region = root.querySelector(`[data-region=${name}]`) ?? document.createElement("div");
      region.dataset.region = name;
      if (root.children[index] !== region) root.insertBefore(region, root.children[index] ?? null);
      if (region.html !== html) region.innerHTML = region.html = html;
    });
    root.toggleAttribute("data-dropped", dropped === data.answered);
    if (focused && !focused.isConnected) refocus(root, focused.dataset.tap);
  }

  // When the focused button has gone, its twin takes over, or else the nearest thing to do next.
  function refocus(root, lost) {
    const enabled = "button:not([aria-disabled])";
    const places = [`[data-tap="${lost}"]`, `[data-home] ${enabled}, ${enabled}[data-home]`, enabled];
    places.map((place) => root.querySelector(place)).find(Boolean)?.focus({ preventScroll: true });
  }

  // The second half of a double tap counts only on a button that is made to be repeated.
  function isBounce(event, control) {
    if (!event.detail || !lastTap || event.timeStamp - lastTap.time > DOUBLE_TAP.ms) return false;
    const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP.px;
    const isSame = control?.dataset.tap === lastTap.what;
    const isNeighbour = !isSame && control && lastTap.neighbours.includes(control);
    return isNear && !isNeighbour && !(isSame && "repeat" in control.dataset);
  }

  const tapOf = (control) => control.dataset.tap ?? `aim:${control.dataset.arm}`;

  function onClick(event) {
    const arm = isMounted() && shown.root.contains(event.target) && event.target.closest("[data-piece=open]");
    const control = event.target.closest?.("[data-tap]") || arm || null;
    const link = event.target.closest?.(".st-key-navigation a");
    if (isBounce(event, control) || (link && underWay && !page.offline)) {
      event.preventDefault();
      event.stopPropagation();
      if (link) heldLink = link; // the taps before it are saved first
      return;
    }
    if (event.target.matches?.("[data-copy]")) return copy(event.target);
    const graph = event.target.closest?.(".st-key-graph");
    if (graph) return tapGraph(graph, pressedAt);
    if (!control) return;
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const neighbours = [...control.parentElement.children];
    lastTap = event.detail ? { time, x, y, what: control.dataset.tap, neighbours } : null;
    leaveField(); // Safari keeps the focus there
    if (control.closest("[data-top]")) scrollToTable();
    tap(tapOf(control));
  }

  // A phone on the local network gets plain HTTP, and so no `navigator.clipboard`.
  function copy(button) {
    const label = (button.dataset.label ??= button.textContent);
    getSelection().selectAllChildren(button.closest("[class*=st-key-copy-]").querySelector("code"));
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it yourself";
    setTimeout(() => (button.textContent = label), 2000);
  }

  // Plotly selects a point only after hovering over it, which a finger never does.
  function tapGraph(graph, x) {
    const boxes = [...graph.querySelectorAll(".point")].map((p) => p.getBoundingClientRect());
    const distances = boxes.map((box) => Math.abs(box.x + box.width / 2 - x));
    tap(`point:${distances.indexOf(Math.min(...distances))}`);
    scrollToTable();
  }

  function scrollToTable() {
    if (shown?.root.getBoundingClientRect().top < 0) {
      document.querySelector(".st-key-navigation").scrollIntoView();
    }
  }

  function leaveField() {
    if (!document.activeElement?.matches("input")) return;
    document.activeElement.blur();
    notBefore = performance.now() + FIELD_MS;
  }

  function onKey(event) {
    const isWidget = event.target.matches?.("input, textarea, [role=tab], [role=radio]");
    if (!isMounted() || isWidget || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (/^[0-6]$/.test(key) && firstDigit === null) {
      firstDigit = key;
    } else if (/^[0-6]$/.test(key)) {
      tap(`tile:${Math.max(firstDigit, key)}-${Math.min(firstDigit, key)}`);
      firstDigit = null;
    } else if (key !== "-" && key !== "shift") {
      firstDigit = null;
      if (!Object.hasOwn(shown.data.keys, key)) return;
      event.preventDefault();
      event.stopPropagation(); // R would make Streamlit run the script again
      tap(shown.data.keys[key]);
    }
  }

  function onPress({ target, clientX }) {
    pressedAt = clientX;
    firstDigit = null;
    isPressed = isMounted() && shown.root.contains(target);
    if (isPressed) leaveField();
    if (target.matches?.(".st-key-numbers input")) target.inputMode = "numeric";
  }

  // A touch's click comes a moment after the finger is lifted.
  function onRelease() {
    if (isPressed) setTimeout(() => ((isPressed = false), paint()), 30);
  }

  async function checkConnection() {
    if (document.hidden || !isMounted()) return;
    const signal = AbortSignal.timeout(CHECK_CONNECTION_MS);
    const answer = await fetch("_stcore/health", { cache: "no-store", signal }).catch(() => null);
    if (answer && answer.status < 500) delete page.offline;
    else page.offline = "yes";
    tell();
  }

  // While it is open, Streamlit's dialog makes the rest of the page deaf.
  function closeConnectionDialog() {
    if (document.querySelector("[data-test-connection-state=CONNECTED]")) return;
    document.querySelector("[data-testid=stDialog] button[aria-label=Close]")?.click();
  }

  document.addEventListener("click", onClick, true);
  document.addEventListener("keydown", onKey, true);
  document.addEventListener("pointerdown", onPress, true);
  document.addEventListener("pointerup", onRelease, true);
  document.addEventListener("pointercancel", onRelease, true);
  // Typing replaces a number, rather than adding to it.
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches?.(".st-key-numbers input")) target.select();
  });
  window.addEventListener("beforeunload", (event) => {
    if (underWay && (isSlow || page.offline)) event.preventDefault();
  });
  new MutationObserver(closeConnectionDialog).observe(document.body, { childList: true });
  setInterval(checkConnection, CHECK_CONNECTION_MS);
  return receive;
}

export default function ({ data, parentElement, setStateValue }) {
  let root = parentElement.querySelector(":scope > .znif");
  root ??= parentElement.appendChild(document.createElement("div"));
  root.className = "znif tapped";
  window.znifTable ??= start();
  window.znifTable({ root, data, send: setStateValue });
}
