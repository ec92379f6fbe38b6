// A machine on the page: its screen, its controls, and one run after another.

import type { PyodideAPI } from "pyodide";
import type { Payload } from "../payload";
import { type Browser, type Page, type Runner, Sleeper } from "./bridge";
import { add, setText } from "./elements";
import { buttons, listenToKeys, listenToMouse, stick } from "./input";
import { addKeypad } from "./keypad";
import { Screen } from "./screen";
import { Speaker } from "./speaker";
import { addToolbar } from "./toolbar";

export interface PlayerEvents {
  onFilesChanged(): void;
  onError(error: { file: string; row: number | null; message: string }): void;
  onLeft(): void;
}

const SETTLING = 50; // milliseconds, in which many writes count as one

export class Player {
  private readonly root: HTMLElement;
  private readonly screen: Screen;
  private readonly speaker = new Speaker();
  private readonly sleeper = new Sleeper();
  private readonly runner: Runner;
  private readonly field: HTMLTextAreaElement;
  private readonly speed: HTMLElement;
  private readonly events: PlayerEvents;
  private running = Promise.resolve();
  private requests = 0;

  constructor(
    element: HTMLElement,
    python: PyodideAPI,
    options: Payload["options"],
    events: PlayerEvents,
  ) {
    this.events = events;
    this.root = add(element, "div", { class: "player" });
    this.screen = new Screen(this.root);
    const block = python.pyimport("pyodide.ffi").run_sync;
    const inside = python.pyimport("basic.cli.share.inside");
    this.runner = inside.Runner(this.browser(), block, JSON.stringify(options));

    const page = this.waking(this.runner.page);
    this.field = listenToKeys(this.screen, page);
    listenToMouse(this.screen, page, () => this.focus());
    const keypad = addKeypad(this.root, page);
    this.speed = addToolbar(this.root, options.monitor ?? "colour", {
      interrupt: () => page.interrupt(),
      rewind: (isHeld) => page.rewind(isHeld),
      nextSpeed: () => page.next_speed(),
      setMonitor: (kind) => page.set_monitor(kind),
      setSound: (isOn) => this.speaker.mute(!isOn),
      showKeys: (isOn) => {
        keypad.hidden = !isOn;
        this.field.inputMode = isOn ? "none" : "text"; // or a phone shows its own as well
      },
      fullscreen: () => this.toggleFullscreen(),
      focus: () => this.focus(),
    });
    watchFiles(python, () => events.onFilesChanged());
    document.addEventListener("visibilitychange", () => document.hidden && this.runner.keep());
  }

  /** Resolves once the program has begun. `null` is the Ok prompt. */
  async run(path: string | null): Promise<void> {
    const request = this.requests + 1;
    await this.stop();
    if (request !== this.requests) return; // overtaken by a later one
    this.running = this.runner.run.callPromising(path ?? "").then(
      (hasLeft) => {
        if (hasLeft && request === this.requests) this.events.onLeft();
      },
      (fault) => {
        const cause = String(fault).trim().split("\n").at(-1);
        this.screen.announce(`internal fault (${cause})`, false);
      },
    );
    await new Promise((resolve) => setTimeout(resolve));
  }

  async stop(): Promise<void> {
    this.requests++;
    const halt = () => {
      this.runner.stop();
      this.sleeper.wake();
    };
    halt();
    const again = setInterval(halt, SETTLING); // the run may not have begun yet
    await this.running;
    clearInterval(again);
    this.speaker.hush();
  }

  focus(): void {
    this.field.focus({ preventScroll: true });
  }

  async screenshot(): Promise<Blob> {
    const png = this.runner.screenshot();
    const blob = new Blob([png.toJs()], { type: "image/png" });
    png.destroy();
    return blob;
  }

  private toggleFullscreen(): void {
    if (document.fullscreenElement) void document.exitFullscreen();
    else if (document.fullscreenEnabled) void this.root.requestFullscreen();
  }

  /** Whatever the user does also ends the run's wait, and lets sound be heard. */
  private waking(page: Page): Page {
    return new Proxy({} as Page, {
      get: (_, name: keyof Page) => {
        this.sleeper.wake();
        this.speaker.resume();
        return page[name];
      },
    });
  }

  private browser(): Browser {
    const { screen, speaker } = this;
    return {
      isMac: /Mac|iPad|iPhone/.test(navigator.platform),
      paint: (width, height, pixels, palette, border) => {
        screen.paint(width, height, pixels.toJs(), palette.toJs());
        screen.setBorder(border.toJs());
      },
      transcribe: (text, columns) => screen.transcribe(text, columns),
      announce: (notice, isBelow) => screen.announce(notice, isBelow),
      describe: (speed, wantsMouse, drawsPointer) => {
        setText(this.speed, `Speed: ${speed}`);
        screen.border.classList.toggle("wants-mouse", wantsMouse);
        screen.border.classList.toggle("draws-pointer", drawsPointer);
      },
      fullscreen: () => this.toggleFullscreen(),
      chunks: () => speaker.inHand(),
      play: (samples, rate, atOnce) => speaker.play(samples.toJs(), rate, atOnce),
      stick,
      buttons,
      wait: (seconds) => this.sleeper.wait(seconds),
      fail: (file, row, message) => {
        queueMicrotask(() => this.events.onError({ file, row: row || null, message }));
      },
    };
  }
}

function watchFiles(python: PyodideAPI, onChange: () => void): void {
  let isDue = false;
  const note = (path: string) => {
    if (isDue || /^\/(?!drive\/|printed\/)/.test(path)) return;
    isDue = true;
    const tell = () => {
      isDue = false;
      onChange();
    };
    if (document.hidden) queueMicrotask(tell);
    else setTimeout(tell, SETTLING);
  };
  const { trackingDelegate } = python.FS as unknown as { trackingDelegate: object };
  Object.assign(trackingDelegate, {
    onWriteToFile: note,
    onDeletePath: note,
    onMovePath: note,
    onMakeDirectory: note,
    onOpenFile: (path: string, flags: number) => flags & 3 && note(path), // for writing
  });
}
