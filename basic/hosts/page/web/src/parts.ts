// A part of the page is an inert <script> that holds gzip in base 85: see cli/share/parts.py.

export type Bytes = Uint8Array<ArrayBuffer>;

const FIRST = 40; // the digits start at "("
const SKIPPED = 60; // and leave out "<"

export async function readPart(id: string): Promise<Bytes> {
  const text = new TextEncoder().encode(document.getElementById(id)?.textContent ?? "");
  const words = new DataView(new ArrayBuffer(((text.length - 1) / 5) * 4));
  for (let from = 1, to = 0; from < text.length; to += 4) {
    let word = 0;
    for (const end = from + 5; from < end; from++) {
      word = (word * 85 + text[from] - FIRST - (text[from] > SKIPPED ? 1 : 0)) | 0;
    }
    words.setInt32(to, word);
  }
  const padding = Number(String.fromCharCode(text[0]));
  const zipped = new Uint8Array(words.buffer, 0, words.byteLength - padding);
  return through(new Response(zipped), new DecompressionStream("gzip"));
}

export async function partText(contents: Blob): Promise<string> {
  const zipped = await through(new Response(contents), new CompressionStream("gzip"));
  const padded = new Uint8Array(Math.ceil(zipped.length / 4) * 4);
  padded.set(zipped);
  const words = new DataView(padded.buffer);
  const text = new Uint8Array((padded.length / 4) * 5).map((_, at) => {
    const word = words.getUint32(Math.floor(at / 5) * 4);
    const code = FIRST + (Math.floor(word / 85 ** (4 - (at % 5))) % 85);
    return code < SKIPPED ? code : code + 1;
  });
  return `${padded.length - zipped.length}${new TextDecoder().decode(text)}`;
}

async function through(data: Response, filter: GenericTransformStream): Promise<Bytes> {
  return new Uint8Array(await new Response(data.body?.pipeThrough(filter)).arrayBuffer());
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
