// The editor. Every change goes to the drive at once, so there is nothing to save.

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { type Diagnostic, linter } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { byId, make, say } from "./dom";
import { type Drive, isSame } from "./drive";
import { highlighting } from "./highlighting";
import { freePath, nameOf } from "./names";
import type { Desk, Finding, Listing } from "./python";

const MOST_FINDINGS_LISTED = 50;

const fail = StateEffect.define<number | null>();
const failedRow = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const effect = change.effects.find((it) => it.is(fail));
    if (!effect) return change.docChanged ? Decoration.none : marks;
    const at = effect.value as number | null;
    if (at === null) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "failed" }).range(at));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  path: string | null = null;
  private listing: Listing | null = null;
  private shown: Uint8Array | undefined; // the file that the text stands for
  private readonly view = new EditorView({ parent: byId("editor") });
  private readonly extensions: Extension;

  constructor(
    private readonly desk: Desk,
    private readonly drive: Drive,
    private readonly events: { onEdit(): void; onRun(): void },
  ) {
    const run = () => {
      events.onRun();
      return true;
    };
    this.extensions = [
      history(),
      keymap.of([{ key: "Mod-Enter", run }, ...standardKeymap, ...historyKeymap]),
      highlightSpecialChars(),
      highlighting(desk.keywords.split(" ")),
      failedRow,
      linter(() => this.check(), { delay: 500 }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The program's text" }),
      EditorView.updateListener.of((update) => update.docChanged && this.save()),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  open(path: string): void {
    const opened = this.desk.open(path);
    this.path = path;
    this.listing = typeof opened === "string" ? null : opened;
    this.shown = this.drive.read(path);
    const locked = [EditorState.readOnly.of(true), EditorView.lineWrapping];
    const state =
      typeof opened === "string"
        ? { doc: opened, extensions: locked }
        : { doc: opened.text, extensions: this.extensions };
    this.view.setState(EditorState.create(state));
    byId("findings").replaceChildren();
  }

  /** Follows the file if BASIC has saved over it. */
  refresh(): void {
    const data = this.path === null ? undefined : this.drive.read(this.path);
    if (this.path !== null && data && !isSame(data, this.shown)) this.open(this.path);
  }

  focus(): void {
    this.view.focus();
  }

  /** Marks the row at which a run stopped, or none. */
  mark(place: number | null): void {
    const at = place === null || !this.listing ? null : this.row(this.listing.row_of(place)).from;
    const scroll = at === null ? [] : [EditorView.scrollIntoView(at)];
    this.view.dispatch({ effects: [fail.of(at), ...scroll] });
  }

  private row(number: number) {
    const text = this.view.state.doc;
    return text.line(Math.min(number, text.lines));
  }

  private save(): void {
    if (this.path === null || !this.listing) return;
    const old = this.drive.read(this.path);
    if (old && !(this.listing.is_exact && isSame(old, this.shown))) {
      const copy = freePath(this.path, this.drive.files().keys());
      this.drive.write(copy, old);
      this.listing.is_exact = true;
      say("copy", `The text does not hold all of that file, so it is kept as ${nameOf(copy)}.`);
    }
    this.drive.write(this.path, new Uint8Array()); // a program may have removed its folder
    this.listing.save(this.text);
    this.shown = this.drive.read(this.path);
    this.events.onEdit();
  }

  private check(): Diagnostic[] {
    const findings = JSON.parse(this.listing?.findings() ?? "[]") as Finding[];
    const items: HTMLElement[] = [];
    const marks = findings.map(({ row, column, is_warning, message }): Diagnostic => {
      const line = this.row(row);
      const start = Math.max(Math.min(column, line.length - 1), 0);
      const from = line.from + start;
      const to = from + (/^([\w.$%!#]+|.)/.exec(line.text.slice(start))?.[0].length ?? 0);
      const severity = is_warning ? "warning" : "error";
      const number = /^\s*(\d+)/.exec(line.text)?.[1];
      const where = make("b", { className: severity }, number ? `Line ${number}` : `Row ${row}`);
      const onclick = () => this.goTo(from);
      items.push(make("li", {}, make("button", { onclick }, where, ` ${message}`)));
      return { from, to, severity, message };
    });
    byId("findings").replaceChildren(...items.slice(0, MOST_FINDINGS_LISTED));
    return marks;
  }

  private goTo(place: number): void {
    const anchor = Math.min(place, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
