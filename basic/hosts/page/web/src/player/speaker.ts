// Plays Python's samples, one chunk straight after another.

const HEAD_START = 0.02; // seconds
const LINGER = 5000; // milliseconds, after which an idle speaker is put to sleep

export class Speaker {
  private context: AudioContext | null = null;
  private chunks: { end: number; source: AudioBufferSourceNode | null }[] = [];
  private isMuted = false;
  private timer = 0;

  /** A browser allows sound only after a key or a click. */
  resume(): void {
    if (this.chunks.length && this.context?.state === "suspended") void this.context.resume();
  }

  mute(isMuted: boolean): void {
    this.isMuted = isMuted;
    if (isMuted) for (const { source } of this.chunks) source?.stop();
  }

  hush(): void {
    for (const { source } of this.chunks.splice(0)) source?.stop();
  }

  inHand(): number {
    this.chunks = this.chunks.filter(({ end }) => end > this.now());
    return this.chunks.length;
  }

  /** What may not be heard still takes its time, so that the tune can be joined later. */
  play(samples: Int16Array, rate: number, atOnce: boolean): void {
    if (!this.context && navigator.userActivation.hasBeenActive) {
      this.context = new AudioContext({ sampleRate: rate });
      this.hush(); // they were timed by another clock
    }
    if (atOnce) this.hush();
    const start = Math.max(this.chunks.at(-1)?.end ?? this.now() + HEAD_START, this.now());
    const sample = Math.round(start * rate);
    let source = null;
    if (this.context && !this.isMuted) {
      const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
      buffer.getChannelData(0).set(Float32Array.from(samples, (level) => level / 32768));
      source = new AudioBufferSourceNode(this.context, { buffer });
      source.connect(this.context.destination);
      source.start(sample / rate);
    }
    this.chunks.push({ end: (sample + samples.length) / rate, source });
    this.resume();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.inHand() || this.context?.suspend(), LINGER);
  }

  private now(): number {
    return this.context ? this.context.currentTime : performance.now() / 1000;
  }
}
