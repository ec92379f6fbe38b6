// The few things done to the document. Text only ever goes in as text.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Shows a message until it is dismissed, or another on the same topic takes its place. */
export function say(topic: string, text: string, ...buttons: HTMLElement[]): void {
  unsay(topic);
  const close = make("button", { ariaLabel: "Dismiss", onclick: () => unsay(topic) }, "×");
  const notice = make("p", {}, make("span", {}, text), ...buttons, close);
  notice.dataset.topic = topic;
  byId("notices").append(notice);
}

export function unsay(topic: string): void {
  byId("notices").querySelector(`[data-topic="${topic}"]`)?.remove();
}

/** A listener whose failure is told to the user. */
export function guarded(action: () => unknown): () => void {
  return () => {
    (async () => action())().catch((error: unknown) => {
      console.error(error);
      say("fault", `That did not work: ${String(error).trim().split("\n").pop()}`);
    });
  };
}

export function onClick(id: string, action: () => unknown): void {
  byId(id).addEventListener("click", guarded(action));
}

export function download(name: string, contents: Blob | Uint8Array): void {
  const type = "application/octet-stream"; // or the browser may add to the name
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
