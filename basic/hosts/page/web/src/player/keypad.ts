// Keys on the screen, for a phone or a tablet. They send what a keyboard would.

import type { Page } from "./bridge";
import { add } from "./elements";

// A character's key has it and its shifted fellow. Any other has its KeyboardEvent name.
const ROWS = [
  "Escape F1 F2 F3 F4 F5 F6 F7 F8 F9 F10",
  "`~ -_ =+ [{ ]} \\| ;: '\" Home End Insert Delete",
  "1! 2@ 3# 4$ 5% 6^ 7& 8* 9( 0)",
  "qQ wW eE rR tT yY uU iI oO pP",
  "aA sS dD fF gG hH jJ kK lL Backspace",
  "Shift zZ xX cC vV bB nN mM ,< .> /?",
  "Control Alt Tab Space ArrowLeft ArrowUp ArrowDown ArrowRight Enter",
];
const CAPTIONS: Record<string, string> = {
  Escape: "Esc",
  Insert: "Ins",
  Delete: "Del",
  Control: "Ctrl",
  Backspace: "⌫",
  Shift: "⇧",
  ArrowLeft: "←",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowRight: "→",
};
const STICKY = ["Shift", "Control", "Alt"]; // they hold for the next key
const REPEAT_DELAY = 400;
const REPEAT_INTERVAL = 50;

export function addKeypad(parent: HTMLElement, page: Page): HTMLElement {
  const keypad = add(parent, "div", { class: "player-keys", role: "group", "aria-label": "Keys" });
  const held = new Set<string>();
  const keys = new Map<string, HTMLElement>();
  let timer = 0;

  const meaning = (name: string) => {
    const isCharacter = name.length === 2 && !/^F\d/.test(name);
    return isCharacter ? name.charAt(Number(held.has("Shift"))) : name;
  };
  const label = () => {
    for (const [name, key] of keys) {
      key.textContent = CAPTIONS[name] ?? meaning(name);
      if (STICKY.includes(name)) key.ariaPressed = String(held.has(name));
    }
  };
  const press = (name: string, delay: number) => {
    clearTimeout(timer);
    if (STICKY.includes(name)) {
      if (!held.delete(name)) held.add(name);
      return;
    }
    const key = name === "Space" ? " " : meaning(name);
    const isTaken = page.key_down(key, "", [...held].join(" "), false);
    if (!isTaken && key.length === 1 && !held.has("Control")) page.write(key);
    timer = window.setTimeout(press, delay, name, REPEAT_INTERVAL);
  };
  const release = (name: string) => {
    clearTimeout(timer);
    if (!STICKY.includes(name)) held.clear();
    page.key_up([...held].join(" "));
    if (name === "Backspace") page.rewind(false);
    label();
  };

  for (const names of ROWS) {
    const row = add(keypad, "div");
    for (const name of names.split(" ")) {
      const key = add(row, "button", { type: "button", tabindex: "-1", "data-key": name });
      if (name in CAPTIONS) key.ariaLabel = name;
      keys.set(name, key);
      key.onpointerdown = (event) => {
        key.setPointerCapture(event.pointerId);
        press(name, REPEAT_DELAY);
      };
      key.onlostpointercapture = () => release(name);
      key.onclick = (event) => {
        if (event.detail || (event as PointerEvent).pointerType) return;
        press(name, REPEAT_DELAY); // a screen reader clicks with no pointer
        release(name);
      };
    }
  }
  keypad.onmousedown = (event) => event.preventDefault(); // the screen keeps the focus
  keypad.oncontextmenu = (event) => event.preventDefault();
  label();
  return keypad;
}
