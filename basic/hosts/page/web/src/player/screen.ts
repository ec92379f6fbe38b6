// The picture within its border, its text lying unseen over it, and pybasic's notices.

import { add, setText } from "./elements";

export class Screen {
  readonly border: HTMLElement;
  readonly picture: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly text: HTMLElement;
  private readonly news: HTMLElement;
  private readonly notice: HTMLElement;
  private image = new ImageData(1, 1);
  private rows: string[] = [];

  constructor(parent: HTMLElement) {
    this.border = add(parent, "div", { class: "player-border", tabindex: "-1" });
    this.picture = add(this.border, "div", { class: "player-picture" });
    this.canvas = add(this.picture, "canvas", { "aria-hidden": "true" });
    const label = { role: "region", "aria-label": "The screen's text", translate: "no" };
    this.text = add(this.picture, "pre", { class: "player-text", ...label });
    this.notice = add(this.picture, "div", { class: "player-notice", role: "status" });
    this.news = add(parent, "div", { class: "player-unseen", "aria-live": "polite" });
  }

  paint(width: number, height: number, pixels: Uint8Array, palette: Uint8Array): void {
    if (width !== this.image.width || height !== this.image.height) {
      this.image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    const rgba = new Uint8Array(4 * 256).fill(255);
    palette.forEach((part, index) => {
      rgba[index + Math.floor(index / 3)] = part;
    });
    const colours = new Uint32Array(rgba.buffer);
    const target = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < target.length; at++) target[at] = colours[pixels[at] ?? 0] ?? 0;
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
  }

  setBorder(colour: Uint8Array): void {
    this.border.style.backgroundColor = `rgb(${colour.join(" ")})`;
  }

  /** A screen reader is told only the new rows, and not those that have scrolled. */
  transcribe(text: string, columns: number): void {
    this.text.style.setProperty("--columns", String(columns));
    if (text === this.rows.join("\n")) return;
    const rows = text.split("\n");
    rows.slice(0, -1).forEach((row, index) => {
      setText(this.text.children[index] ?? add(this.text, "span"), `${row}\n`);
    });
    setText(this.news, rows.filter((row) => !this.rows.includes(row)).join("\n"));
    this.rows = rows;
  }

  announce(notice: string, isBelow: boolean): void {
    setText(this.notice, notice);
    this.notice.classList.toggle("below", isBelow);
    this.notice.classList.toggle("explanation", notice.includes("\n"));
  }
}
