// The two sides of the seam with Python: basic/hosts/page/ and basic/cli/share/inside.py.

/** Python's bytes or array, on loan for the length of a call. */
export interface Lent<T> {
  toJs(): T;
}

/** What Python calls. */
export interface Browser {
  isMac: boolean;
  paint(
    width: number,
    height: number,
    pixels: Lent<Uint8Array>,
    palette: Lent<Uint8Array>,
    border: Lent<Uint8Array>,
  ): void;
  transcribe(text: string, columns: number): void;
  announce(notice: string, isBelow: boolean): void;
  describe(speed: string, wantsMouse: boolean, drawsPointer: boolean): void;
  fullscreen(): void;
  chunks(): number;
  play(samples: Lent<Int16Array>, rate: number, atOnce: boolean): void;
  stick(axis: number): number;
  buttons(): number;
  wait(seconds: number): Promise<void>;
  fail(file: string, row: number, message: string): void;
}

/** Python's device, which is told what the user does. */
export interface Page {
  key_down(key: string, place: string, held: string, hasSelection: boolean): boolean;
  key_up(held: string): void;
  write(text: string): void;
  paste(text: string): void;
  point(x: number, y: number, buttons: number): boolean;
  interrupt(): void;
  rewind(isHeld: boolean): void;
  next_speed(): void;
  set_monitor(kind: string): void;
}

export interface Runner {
  page: Page;
  run: { callPromising(path: string): Promise<boolean> };
  stop(): void;
  keep(): void;
  screenshot(): Lent<Uint8Array<ArrayBuffer>> & { destroy(): void };
}

/** Where a run waits, which is the browser's turn to draw and to listen. */
export class Sleeper {
  private readonly channel = new MessageChannel();
  private resume = () => {};
  private timer = 0;

  constructor() {
    this.channel.port1.onmessage = () => this.resume();
  }

  wait(seconds: number): Promise<void> {
    clearTimeout(this.timer);
    return new Promise((resolve) => {
      this.resume = resolve;
      if (seconds > 0) this.timer = window.setTimeout(resolve, Math.ceil(seconds * 1000));
      else this.wake();
    });
  }

  /** By a message, since a background tab's timers are held back. */
  wake(): void {
    this.channel.port2.postMessage(null);
  }
}
