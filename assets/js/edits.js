// Carries out the edits that ui/browser/dom.py and sprites.py have worked out. Each call from
// Python costs more than the edit itself, so a whole drawing comes as one list, in JSON.
const SVG = "http://www.w3.org/2000/svg";
const EASING = "cubic-bezier(.25,.7,.3,1)";

const nodes = new Map(); // Python knows each node that it has made by a number.

/** Returns the node with that number, or the first that matches a selector. */
export const find = (name) => nodes.get(name) ?? document.querySelector(name);

/** Makes a text from `[number, text]`, or an element from `[number, tag, attributes, children]`. */
function make([number, tag, attributes, children], isInSvg) {
  let node;
  if (attributes) {
    const isSvg = isInSvg || tag === "svg";
    node = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
    setAttributes(node, attributes);
    node.append(...children.map((child) => make(child, isSvg)));
    showState(node);
  }
  nodes.set(number, (node ??= new Text(tag)));
  return node;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (name === "style") element.style = value; // The page's policy forbids the attribute.
    else element.setAttribute(name, value);
  }
}

/** What the player has done to a control lives in its properties, and not in its attributes. */
function showState(control) {
  if (!["input", "select", "textarea"].includes(control.localName)) return;
  const value = control.getAttribute("value");
  if (["checkbox", "radio"].includes(control.type)) control.checked = control.defaultChecked;
  else if (value !== null && control.value !== value) control.value = value;
}

function play(element, frames, seconds, delay = 0) {
  const timing = { duration: seconds * 1000, delay: delay * 1000 };
  return element.animate(frames, { ...timing, fill: "backwards", easing: EASING });
}

// The first argument of each edit is the node that it is made to.
const EDITS = {
  attributes: setAttributes,
  state: showState,
  text: (node, text) => (node.data = text),
  forget: (_, numbers) => numbers.forEach((number) => nodes.delete(number)),
  remove: (node) => node.remove(),

  /** Puts these children in order, with few moves. Any others are left where they are. */
  arrange(parent, children) {
    const isInSvg = parent.namespaceURI === SVG;
    const wanted = children.map((child) => nodes.get(child) ?? make(child, isInSvg));
    const staying = new Set([...parent.childNodes].filter((node) => wanted.includes(node)));
    for (const node of wanted) {
      const [next = null] = staying;
      if (node !== next) parent.insertBefore(node, next);
      staying.delete(node);
    }
  },

  /**
   * A browser that translates the page swaps our texts for its own, which we cannot update.
   * So before they change, ours go back, and the browser translates them again.
   */
  untranslate(parent, children) {
    if (children.every((number) => find(number).parentNode === parent)) return;
    for (const number of children) {
      if (find(number) instanceof Text) nodes.set(number, find(number).cloneNode());
    }
    parent.replaceChildren(...children.map(find));
  },

  scroll(element, left, top, width, height) {
    const [x, y] = [left - element.offsetLeft, top - element.offsetTop];
    element.scrollLeft = Math.min(x, Math.max(element.scrollLeft, x + width - element.clientWidth));
    element.scrollTop = Math.min(y, Math.max(element.scrollTop, y + height - element.clientHeight));
  },

  play,

  /** Brings an element from a transform to its own. Its parent may be on top meanwhile. */
  fly(element, transform, seconds, delay, raises) {
    const flight = play(element, [{ transform, offset: 0 }], seconds, delay);
    // A card that waits edge on cannot be seen, so its picture is left for the frame when it turns.
    if (delay && transform.endsWith("scaleX(0)")) {
      play(element.firstChild, { contentVisibility: ["hidden", "hidden"] }, 0, delay);
    }
    const parent = element.parentElement;
    if (raises) {
      parent.setAttribute("data-raised", "");
      flight.onfinish = () => parent.removeAttribute("data-raised");
    }
  },

  flyAway(element, transform, seconds) {
    play(element, { transform }, seconds).onfinish = () => element.remove();
  },
};

export function edit(json) {
  const focused = document.activeElement;
  for (const [kind, name, ...rest] of JSON.parse(json)) EDITS[kind](find(name), ...rest);
  // An element that is moved loses the focus.
  const isLost = document.activeElement === document.body && focused !== document.body;
  if (isLost && focused?.isConnected) focused.focus({ preventScroll: true });
}
