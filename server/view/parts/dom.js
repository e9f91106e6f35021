// Describing elements, and making the page match a description. Strings only ever become text.
"use strict";

const $ = (id) => document.getElementById(id);

/**
 * Describes an element: `h("p.note", {onclick, key, vars: {size}}, ...children)`. The attributes
 * are optional. Falsy children are left out, so `condition && child` works.
 */
function h(selector, ...children) {
  const [first] = children;
  const attributes = first?.constructor === Object && !first.selector ? children.shift() : {};
  return { selector, attributes, children };
}

/** Makes the children of `parent` match `content`. Elements are reused, so they keep the focus. */
const patch = (() => {
  const SVG = ["svg", "polyline", "line", "circle", "text"];
  const PROPERTY = /^(on.*|value|checked)$/;

  const kindOf = (child) => (child.selector ? `${child.selector} ${child.attributes.key}` : "text");

  function create({ selector }) {
    if (!selector) return new Text();
    const [tag, ...classes] = selector.split(".");
    const node = SVG.includes(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
    if (classes.length) node.classList.add(...classes);
    return node;
  }

  function assign(node, name, value) {
    if (PROPERTY.test(name)) node[name] === value || (node[name] = value ?? null);
    else if (name === "vars")
      for (const key in value) node.style.setProperty(`--${key}`, value[key]);
    else if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }

  function update(node, child) {
    if (!child.selector) return node.data === String(child) || (node.data = child);
    const before = node.described ?? {};
    for (const name in { ...before, ...child.attributes }) {
      const value = child.attributes[name];
      if (name !== "key" && (value !== before[name] || PROPERTY.test(name)))
        assign(node, name, value);
    }
    node.described = child.attributes;
    patch(node, child.children);
  }

  return (parent, content) => {
    const children = [content].flat(Infinity).filter(Boolean);
    const spare = [...parent.childNodes];
    const nodes = children.map((child) => {
      const kind = kindOf(child);
      const at = spare.findIndex((node) => node.kind === kind);
      return at < 0 ? Object.assign(create(child), { kind }) : spare.splice(at, 1)[0];
    });
    for (const node of spare) node.remove();
    nodes.forEach((node, i) => {
      update(node, children[i]);
      if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i]);
    });
  };
})();

/** Runs `draw`. If that removes what had the focus, the region around it takes the focus. */
function keepingFocus(draw) {
  const around = [];
  for (let node = document.activeElement; node; node = node.parentElement) around.push(node);
  draw();
  if (around[0]?.isConnected) return;
  const region = around.find((node) => node.isConnected && node.hasAttribute("tabindex"));
  region?.focus({ preventScroll: true });
}

/** Makes the enabled buttons of `group` one stop for Tab, with the arrows moving among them. */
function roving(group, across) {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across };
  const buttons = () => [...group.querySelectorAll("button:enabled")];
  const settle = (stop) => {
    const all = buttons();
    stop ??= all.find((button) => button.getAttribute("tabindex") === "0") ?? all[0];
    for (const button of group.querySelectorAll("button"))
      button.tabIndex = button === stop ? 0 : -1;
  };
  group.addEventListener("focusin", ({ target }) => target !== group && settle(target));
  group.addEventListener("keydown", (event) => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    const all = buttons();
    const at = all.indexOf(event.target);
    (at < 0 ? all.at(-1) : all[at + steps[event.key]])?.focus();
  });
  return settle;
}

/** What `use` makes of a storage. A sandboxed frame has none, and any may be full. */
function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
