// Passes on the keyboard, the clipboard, the mouse and gamepads. Python says what they mean.

import type { Page } from "./bridge";
import { add } from "./elements";
import type { Screen } from "./screen";

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "NumLock", "CapsLock"];
export const LEAVING = "To leave the screen: Shift+Tab, or Esc and then Tab.";

/** Gives the field that takes the focus. Only a text field is told of dead keys. */
export function listenToKeys(screen: Screen, page: Page): HTMLTextAreaElement {
  const field = add(screen.border, "textarea", {
    class: "player-unseen",
    "aria-label": `BASIC's keyboard. ${LEAVING}`,
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  let previous = "";
  let isRightShift = false;
  const held = (event: KeyboardEvent) => {
    if (event.key === "Shift") isRightShift = event.code === "ShiftRight" && event.type === "keydown";
    const names = MODIFIERS.filter((name) => event.getModifierState(name));
    return names.concat(event.shiftKey && isRightShift ? ["ShiftRight"] : []).join(" ");
  };
  const hasSelection = () => {
    const selection = getSelection();
    return !!selection?.toString() && screen.picture.contains(selection.anchorNode);
  };
  const takeText = () => {
    if (field.value) page.write(field.value);
    field.value = "";
  };

  screen.border.addEventListener("keydown", (event) => {
    const isLeaving = previous === "Escape" && event.key === "Tab";
    previous = event.key;
    if (isLeaving || event.isComposing) return;
    const isTaken = page.key_down(event.key, event.code, held(event), hasSelection());
    if (isTaken) {
      event.preventDefault();
      event.stopPropagation();
    }
    const isTyping = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
    if (isTaken || isTyping || event.key === "Dead") field.focus({ preventScroll: true });
  });
  screen.border.addEventListener("keyup", (event) => {
    page.key_up(held(event));
    if (event.key === "Backspace") page.rewind(false);
  });
  screen.border.addEventListener("paste", (event) => {
    event.preventDefault();
    page.paste(event.clipboardData?.getData("text/plain") ?? "");
  });
  screen.border.addEventListener("click", () => {
    if (!hasSelection()) field.focus({ preventScroll: true });
  });
  field.addEventListener("input", (event) => (event as InputEvent).isComposing || takeText());
  field.addEventListener("compositionend", takeText);
  field.addEventListener("blur", () => {
    page.key_up("");
    page.rewind(false);
  });
  return field;
}

/** With Shift, the mouse selects text even while a program uses it. */
export function listenToMouse(screen: Screen, page: Page, focus: () => void): void {
  const { border, picture } = screen;
  let isWanted = false;
  const report = (event: PointerEvent) => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
    isWanted = page.point(x, y, event.shiftKey ? 0 : event.buttons) && !event.shiftKey;
    if (isWanted && event.type === "pointerdown") {
      border.setPointerCapture(event.pointerId);
      focus();
    }
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    border.addEventListener(type, report);
  }
  for (const type of ["mousedown", "contextmenu"]) {
    border.addEventListener(type, (event) => isWanted && event.preventDefault());
  }
}

function gamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // a frame or a plain http: page may not ask
  }
}

export function stick(axis: number): number {
  const lean = gamepads()[axis >> 1]?.axes[axis & 1];
  return lean === undefined ? 0 : Math.round(128 + 127 * lean);
}

export function buttons(): number {
  const pads = gamepads();
  const bit = (n: number) => Number(pads[n & 1]?.buttons[n >> 1]?.pressed ?? false) << n;
  return bit(0) | bit(1) | bit(2) | bit(3);
}
