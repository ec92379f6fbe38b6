// A part of the page is an inert <script> that holds gzip as base 64. cli/share/parts.py writes them.

export type Bytes = Uint8Array<ArrayBuffer>;

export async function readPart(id: string): Promise<Bytes> {
  const zipped = Uint8Array.fromBase64(document.getElementById(id)?.textContent ?? "");
  return through(new Blob([zipped]), new DecompressionStream("gzip"));
}

export async function partText(contents: Blob): Promise<string> {
  return (await through(contents, new CompressionStream("gzip"))).toBase64();
}

async function through(data: Blob, filter: GenericTransformStream): Promise<Bytes> {
  return new Uint8Array(await new Response(data.stream().pipeThrough(filter)).arrayBuffer());
}

/** A bundle is a line of JSON, with the files' names and sizes among its facts, then the files. */
export function unbundle<Facts>(bundle: Bytes): Facts & { files: Map<string, Uint8Array> } {
  let next = bundle.indexOf(10) + 1;
  const facts = JSON.parse(new TextDecoder().decode(bundle.subarray(0, next)));
  const files = new Map<string, Uint8Array>();
  for (const [path, size] of facts.files as [string, number][]) {
    files.set(path, bundle.slice(next, next + size));
    next += size;
  }
  return { ...facts, files };
}

export function bundle(facts: object, files: Map<string, Uint8Array>): Blob {
  const sizes = [...files].map(([path, data]) => [path, data.length]);
  const contents = [...files.values()] as Bytes[];
  return new Blob([JSON.stringify({ ...facts, files: sizes }), "\n", ...contents]);
}
