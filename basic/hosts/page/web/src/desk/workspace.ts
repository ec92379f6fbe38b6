// Joins the player, the editor and the drive, and gives the buttons their work.

import type { PyodideAPI } from "pyodide";
import type { Payload } from "../payload";
import { Player } from "../player";
import { byId, download, guarded, make, onClick, say, unsay } from "./dom";
import { Drive, type Files } from "./drive";
import { Editor } from "./editor";
import { addFile, listFiles, takeIn } from "./files";
import { Keeper, PAGE } from "./keeper";
import { LONGEST_LINK, linkTo, programIn } from "./link";
import { DRIVE, freePath, nameOf, plainName, stemOf } from "./names";
import { type Desk, deskOf } from "./python";
import { savePage } from "./saving";

export class Workspace {
  private readonly player: Player;
  private readonly drive: Drive;
  private readonly originals: Files;
  private readonly keeper: Keeper;
  private readonly chooser = byId<HTMLSelectElement>("program");
  private readonly verdicts = new WeakMap<Uint8Array, boolean>();
  private loadedDesk: Desk | undefined;
  private editor: Editor | undefined;
  private current: string | null = null;

  constructor(
    private readonly payload: Payload,
    private readonly python: PyodideAPI,
  ) {
    this.drive = new Drive(python);
    this.originals = new Map([...payload.files].map(([path, data]) => [DRIVE + path, data]));
    this.keeper = new Keeper(this.drive, this.originals);
    this.player = new Player(byId("player"), python, payload.options, {
      onFilesChanged: () => this.changed(),
      onError: ({ file, row }) => this.showError(file, row),
      onLeft: () => {
        const again = make("button", { onclick: () => this.runCurrent() }, "Run again");
        say("left", "The program has left BASIC.", again);
      },
    });
  }

  /** A game that is only played never waits for this. */
  private get desk(): Desk {
    this.loadedDesk ??= deskOf(this.python, this.payload.options);
    return this.loadedDesk;
  }

  async load(): Promise<void> {
    await this.keeper.load();
    this.listen();
    if (this.payload.kind !== "playground") return;
    const programs = this.programs();
    const wanted = [lastOpened(), DRIVE + (this.payload.start ?? this.payload.programs[0]?.path)];
    this.current = wanted.find((it) => it && programs.includes(it)) ?? programs[0] ?? null;
    this.unfold(true);
  }

  /** `path` is on the drive; null is the Ok prompt. */
  run(path: string | null): void {
    if (path !== null && DRIVE + path !== this.current) this.choose(DRIVE + path);
    unsay("left");
    this.editor?.mark(null);
    guarded(() => this.player.run(path))();
    this.player.focus();
  }

  stop(): Promise<void> {
    unsay("left");
    return this.player.stop();
  }

  focus(): void {
    if (this.payload.kind === "playground") this.editor?.focus();
  }

  /** It is shown and not run, since a stranger's program could delete the user's files. */
  async openLinked(name: string, code: string): Promise<void> {
    const data = await programIn(code);
    if (data) this.edit(addFile(plainName(name), data, this.drive));
    else say("refused", "The program in this link is damaged. Was the link cut short?");
    await this.keeper.save();
  }

  private listen(): void {
    const picker = byId<HTMLInputElement>("picker");
    onClick("edit", () => this.unfold(Boolean(byId("writing").hidden)));
    onClick("run", () => this.runCurrent());
    onClick("new", () => this.create());
    onClick("open", () => picker.click());
    onClick("link", () => this.copyLink());
    onClick("save-page", () => {
      return savePage(this.payload, this.drive, this.desk, this.programs(), this.current);
    });
    onClick("zip", () => download(`${this.fileName}.zip`, this.desk.zipped(DRIVE).toJs()));
    onClick("screenshot", async () => {
      download(`${stemOf(this.current ?? "screen")}.png`, await this.player.screenshot());
    });
    onClick("show-files", () => {
      byId<HTMLDialogElement>("files").showModal();
      this.changed();
    });
    this.chooser.onchange = guarded(() => this.choose(this.chooser.value));
    picker.onchange = guarded(async () => {
      await this.take([...(picker.files ?? [])]);
      picker.value = "";
    });
    const onDrop = (event: DragEvent) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (!files.length) return;
      event.stopPropagation(); // or the editor would paste them
      guarded(() => this.take(files))();
    };
    addEventListener("drop", onDrop, { capture: true });
    addEventListener("beforeunload", (event) => {
      void this.keeper.save();
      if (this.keeper.hasUnsaved) event.preventDefault();
    });
  }

  private get fileName(): string {
    return plainName(this.payload.title);
  }

  private programs(): string[] {
    const isProgram = ([path, data]: [string, Uint8Array]) => {
      if (!path.startsWith(DRIVE) || path.endsWith("/")) return false;
      if (/\.bas$/i.test(path)) return true;
      if (!this.verdicts.has(data)) this.verdicts.set(data, this.desk.is_program(path));
      return this.verdicts.get(data);
    };
    return [...this.drive.files()].filter(isProgram).map(([path]) => path);
  }

  private changed(): void {
    void this.keeper.save().then(guarded(() => this.refresh()));
  }

  private refresh(): void {
    if (byId<HTMLDialogElement>("files").open) {
      listFiles(this.drive, this.originals, () => this.changed());
    }
    if (!this.editor || byId("writing").hidden) return;
    const paths = [...new Set([...this.programs(), this.current ?? []].flat())];
    if (paths.join() !== [...this.chooser.options].map((it) => it.value).join()) {
      const option = (value: string) => make("option", { value }, value.slice(DRIVE.length));
      this.chooser.replaceChildren(...paths.map(option));
    }
    if (this.current === null) return;
    this.chooser.value = this.current;
    if (this.editor.path === this.current) this.editor.refresh();
    else this.editor.open(this.current);
  }

  private choose(path: string): void {
    this.current = path;
    lastOpened(path);
    this.refresh();
  }

  private unfold(isOpen: boolean): void {
    byId("writing").hidden = !isOpen;
    byId("edit").ariaExpanded = String(isOpen);
    if (!isOpen) {
      this.player.focus();
      return;
    }
    this.current ??= this.drive.add(`${DRIVE}NEW.BAS`, new Uint8Array());
    this.editor ??= new Editor(this.desk, this.drive, {
      onEdit: () => this.changed(),
      onRun: () => this.runCurrent(),
    });
    this.refresh();
    this.editor.focus();
  }

  private edit(path: string): void {
    if (this.payload.kind === "gallery" && byId("desk").hidden) location.hash = "edit";
    this.choose(path);
    this.unfold(true);
    this.changed();
  }

  private runCurrent(): void {
    this.run(this.current?.slice(DRIVE.length) ?? null);
    byId("player").scrollIntoView({ block: "nearest" }); // on a phone it is above
  }

  private showError(file: string, row: number | null): void {
    const path = file.startsWith(DRIVE) ? file : DRIVE + file;
    if (row === null || byId("writing").hidden || !this.drive.read(path)) return;
    this.choose(path);
    this.editor?.mark(row);
  }

  private create(): void {
    const name = prompt("A name for the new program:", "NEW")?.trim();
    if (!name) return;
    const wanted = DRIVE + plainName(name.includes(".") ? name : `${name}.BAS`);
    const path = freePath(wanted, this.drive.files().keys());
    this.drive.write(path, new Uint8Array());
    this.edit(path);
  }

  private async take(files: File[]): Promise<void> {
    const added: (string | null)[] = [];
    for (const file of files) added.push(await takeIn(file, this.drive, this.desk));
    const isNew = (path: string) =>
      added.some((it) => (it?.endsWith("/") ? path.startsWith(it) : path === it));
    const program = this.programs().find(isNew);
    byId<HTMLDialogElement>("files").close();
    if (program) this.edit(program);
    else this.changed();
  }

  private async copyLink(): Promise<void> {
    const data = this.current === null ? undefined : this.drive.read(this.current);
    const link = data && (await linkTo(nameOf(this.current ?? ""), data));
    if (!link) {
      const limit = LONGEST_LINK.toLocaleString("en");
      return say("link", `The link would be over ${limit} characters. Use Save as a page.`);
    }
    try {
      await navigator.clipboard.writeText(link);
      say("link", "A link to this program is copied. It holds no other file.");
    } catch {
      prompt("Copy this link:", link);
    }
  }
}

/** Recalls, or notes, which program was in the editor. */
function lastOpened(path?: string): string | null {
  try {
    if (path) localStorage.setItem(`pybasic ${PAGE}`, path);
    return localStorage.getItem(`pybasic ${PAGE}`);
  } catch {
    return null; // the keeper says when storage is refused
  }
}
