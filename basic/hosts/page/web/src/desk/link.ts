// A short program in a link's fragment, which no server sees.

export const LONGEST_LINK = 8000;
const LONGEST_TEXT = 1 << 20;

/** Null if it would be too long. */
export async function linkTo(name: string, data: Uint8Array): Promise<string | null> {
  const packed = await through(new CompressionStream("deflate"), data);
  const code = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  const link = new URL(`#${new URLSearchParams({ name, code })}`, location.href).href;
  return link.length > LONGEST_LINK ? null : link;
}

/** Null if it is damaged. */
export async function programIn(code: string): Promise<Uint8Array | null> {
  if (code.length > LONGEST_LINK) return null;
  try {
    const bytes = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(bytes, (it) => it.charCodeAt(0));
    const data = await through(new DecompressionStream("deflate"), packed);
    return data.length > LONGEST_TEXT ? null : data;
  } catch {
    return null;
  }
}

async function through(filter: GenericTransformStream, data: Uint8Array): Promise<Uint8Array> {
  const stream = new Blob([data as BlobPart]).stream().pipeThrough(filter);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
