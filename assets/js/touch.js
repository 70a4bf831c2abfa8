// At the table a tap acts as the finger lifts, without the mouse events that a browser first mimics.
const PLACES = ":is(#table, .question, .score-sheet, .dialog-header)";
const BUTTONS = `${PLACES} :is(button:enabled, [role=button])[data-on]`;
const root = document.documentElement;

/** Says whether a finger has been used since the last key. */
export const isTouching = () => root.hasAttribute("data-touch");

function tappedButton(event) {
  const button = event.target.closest(BUTTONS);
  // An end that cannot be cancelled is that of a scroll.
  if (!button || !event.cancelable || event.touches.length) return;
  // Such a tap moves no focus, so it would not end an edit.
  if (document.activeElement.matches("input, textarea, select")) return;
  const { clientX: x, clientY: y } = event.changedTouches[0];
  const box = button.getBoundingClientRect();
  if (box.left <= x && x <= box.right && box.top <= y && y <= box.bottom) return button;
}

export function quickenTaps(onTap) {
  document.addEventListener("touchend", (event) => {
    const button = tappedButton(event);
    if (button) {
      event.preventDefault();
      onTap(button);
    }
  });
  // With no mouse events to go by, the browser would ring whatever the table focuses.
  document.addEventListener("pointerdown", ({ pointerType }) => {
    if (pointerType === "touch") root.toggleAttribute("data-touch", true);
  });
  document.addEventListener("keydown", () => root.removeAttribute("data-touch"), true);
}
