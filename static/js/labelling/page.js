// Finding and making the page's elements. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export const meta = (name) => document.querySelector(`meta[name="${name}"]`).content;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// For work that must not hold up the frame that is being made. A hidden tab makes none, and so waits.
export const afterPaint = (work) => requestAnimationFrame(() => requestAnimationFrame(work));

export const openDialog = () => document.querySelector("dialog[open]");
