// Starts the page, and shows what its address asks for: the gallery, a program, or a link's.

import { byId, guarded, onClick, unsay } from "./desk/dom";
import { fillGallery } from "./desk/gallery";
import { Workspace } from "./desk/workspace";
import { type Payload, readPayload } from "./payload";
import { isSupported, startPython } from "./runtime";

async function main(): Promise<void> {
  for (const kind of ["dragover", "drop"] as const) {
    // Or the browser would leave the page to show the file.
    const stay = (event: DragEvent) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    addEventListener(kind, stay, { capture: true });
  }
  const payload = await readPayload();
  document.title = byId("title").textContent = payload.title;
  byId("licence-text").textContent = payload.licences;
  onClick("show-licences", () => byId<HTMLDialogElement>("licences").showModal());
  if (!isSupported()) return giveUp("unsupported");
  byId("link").hidden = payload.kind !== "playground" || location.protocol === "file:";
  if (payload.kind === "gallery") {
    fillGallery(payload.programs);
    addEventListener("hashchange", () => showView(payload));
    showView(payload);
  }

  const python = await startPython((fraction) => {
    byId<HTMLProgressElement>("progress").value = fraction;
  });
  Object.assign(window, { payload, python }); // for the browser's console, and for tests
  const workspace = new Workspace(payload, python);
  await workspace.load();
  byId("starting").hidden = true;
  for (const button of document.querySelectorAll("button")) {
    if (button.closest("header")) button.disabled = false;
  }
  if (payload.kind !== "gallery") workspace.run(payload.kind === "game" ? payload.start : null);
  const follow = () => (payload.kind === "gallery" ? play(workspace) : openLink(payload, workspace));
  addEventListener("hashchange", guarded(follow));
  await follow();
  workspace.focus();
  document.body.dataset.state = "ready";
}

function asked(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

let lastCard: HTMLElement | null = null;

function showView(payload: Payload): void {
  const path = asked().get("run");
  const isAtDesk = path !== null || asked().has("edit");
  const title = payload.programs.find((it) => it.path === path)?.title || path || payload.title;
  if (isAtDesk) lastCard = document.activeElement?.closest("#cards a") ?? lastCard;
  document.title = byId("title").textContent = title;
  byId("gallery").hidden = isAtDesk;
  for (const id of ["desk", "back", "edit"]) byId(id).hidden = !isAtDesk;
  if (!isAtDesk) lastCard?.focus();
}

async function play(workspace: Workspace): Promise<void> {
  if (byId("desk").hidden) await workspace.stop();
  else workspace.run(asked().get("run"));
}

async function openLink(payload: Payload, workspace: Workspace): Promise<void> {
  const [name, code] = [asked().get("name"), asked().get("code")];
  if (payload.kind !== "playground" || code === null) return;
  unsay("refused");
  await workspace.openLinked(name ?? "", code);
  history.replaceState(null, "", location.href.split("#")[0]); // a reload must not add it again
}

function giveUp(message: string): void {
  for (const id of ["starting", "desk", "gallery"]) byId(id).hidden = true;
  byId(message).hidden = false;
}

main().catch((error: unknown) => {
  console.error(error);
  byId("cause").textContent = String(error).trim().split("\n").pop() ?? "";
  giveUp("broken");
});
