// The player's own controls.

import { add } from "./elements";
import { LEAVING } from "./input";

const MONITORS = ["colour", "composite", "green", "amber"];

interface Actions {
  interrupt(): void;
  rewind(isHeld: boolean): void;
  nextSpeed(): void;
  setMonitor(kind: string): void;
  setSound(isOn: boolean): void;
  showKeys(isOn: boolean): void;
  fullscreen(): void;
  focus(): void;
}

/** Gives the button that shows the speed. */
export function addToolbar(parent: HTMLElement, monitor: string, actions: Actions): HTMLElement {
  const bar = add(parent, "div", { class: "player-bar", role: "group", "aria-label": "Machine" });
  const button = (text: string, title: string, act: () => void) => {
    const element = add(bar, "button", { type: "button", title }, text);
    element.onclick = (event) => {
      act();
      if (event.detail) actions.focus(); // after a click, the keys still go to the program
    };
    return element;
  };
  const toggle = (text: string, title: string, isOn: boolean, set: (isOn: boolean) => void) => {
    const element = button(text, title, () => show(element.ariaPressed !== "true"));
    const show = (state: boolean) => {
      element.ariaPressed = String(state);
      set(state);
    };
    show(isOn);
  };

  button("Break", "Stop the program (Ctrl+C); CONT goes on", actions.interrupt);
  const rewind = button("Rewind", "Go back a question, or rewind while held (Alt+Backspace)", () => {});
  rewind.onpointerdown = (event) => {
    rewind.setPointerCapture(event.pointerId);
    actions.rewind(true);
  };
  rewind.onlostpointercapture = () => {
    actions.rewind(false);
    actions.focus();
  };
  rewind.onclick = (event) => {
    if (event.detail || (event as PointerEvent).pointerType) return;
    actions.rewind(true); // a keyboard or a screen reader clicks with no pointer
    actions.rewind(false);
  };
  rewind.oncontextmenu = (event) => event.preventDefault(); // which a long touch would open
  const speed = button("Speed", "Next speed (F11)", actions.nextSpeed);
  const monitors = add(bar, "select", { "aria-label": "Monitor", title: "Monitor" });
  for (const kind of MONITORS) add(monitors, "option", { value: kind }, kind);
  monitors.value = monitor;
  monitors.onchange = () => actions.setMonitor(monitors.value);
  toggle("Sound", "Sound on or off", true, actions.setSound);
  toggle("Keys", "Keys on the screen", matchMedia("(pointer: coarse)").matches, actions.showKeys);
  button("Full screen", "Alt+Enter", actions.fullscreen).hidden = !document.fullscreenEnabled;
  add(bar, "span", { class: "player-hint" }, LEAVING);
  return speed;
}
