// Shows markup by changing only what differs, so that a redraw keeps the keyboard's focus, open
// details, text being typed, and the button under a finger that is half way through a tap.

const identity = (node) =>
  [node.nodeName, node.id, node.dataset?.tap, node.dataset?.change, node.classList?.[0]].join();

function copyAttributes(node, model) {
  const isKept = (name) => name === "open" && node.nodeName === "DETAILS";
  for (const { name } of [...node.attributes]) {
    if (!model.hasAttribute(name) && !isKept(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value && !isKept(name)) node.setAttribute(name, value);
  }
}

function update(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  const isField = node.matches("select, textarea, input:not([type=file])");
  const value = model.value;
  const isTyped = node.nodeName === "TEXTAREA" || node === document.activeElement;
  const keepsTyping = isField && isTyped && node.defaultValue === value;
  if (!node.isEqualNode(model)) {
    copyAttributes(node, model);
    updateChildren(node, model);
  }
  if (isField && !keepsTyping) node.value = value;
}

function updateChildren(parent, model) {
  let next = parent.firstChild;
  for (const wanted of [...model.childNodes]) {
    const name = identity(wanted);
    let match = next;
    while (match && identity(match) !== name) match = match.nextSibling;
    if (!match) {
      parent.insertBefore(wanted, next);
      continue;
    }
    while (next !== match) next = drop(next);
    update(match, wanted);
    next = match.nextSibling;
  }
  while (next) next = drop(next);
}

function drop(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

// When the focused control has gone, its twin takes over, or else the nearest thing to do next.
function refocus(root, lost) {
  const enabled = "button:not([aria-disabled=true])";
  const twin = [...root.querySelectorAll("button")].find((c) => identity(c) === identity(lost));
  const places = [`[data-home] ${enabled}, ${enabled}[data-home]`, "[data-home] button", enabled];
  const next = places.map((place) => root.querySelector(place)).find(Boolean);
  (twin ?? next)?.focus({ preventScroll: true });
}

export default function ({ data, parentElement }) {
  let root = parentElement.querySelector(":scope > .znif");
  root ??= parentElement.appendChild(document.createElement("div"));
  root.className = "znif";
  const focused = root.contains(document.activeElement) && document.activeElement;
  const model = document.createElement("template");
  model.innerHTML = data.html;
  updateChildren(root, model.content);
  if (focused && !focused.isConnected) refocus(root, focused);
}
