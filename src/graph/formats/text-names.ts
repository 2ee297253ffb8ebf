import { NumberList } from "../../base/number-list.js";

/** Numbers names in order of first appearance. It hashes their bytes, so a known name costs no string. */
export class TextNames {
  private readonly spellings = new NumberList(Uint8Array);
  private readonly starts = new NumberList(Int32Array);
  /** An open-addressed table of pairs: a name's hash, and its number plus 1. */
  private slots = new Int32Array(1024);

  constructor() {
    this.starts.push(0);
  }

  get count(): number {
    return this.starts.length - 1;
  }

  get byteCount(): number {
    return this.spellings.length;
  }

  numberOf(bytes: Uint8Array, start: number, end: number): number {
    const { slots } = this;
    const hash = hashOf(bytes, start, end);
    let slot = firstSlot(slots, hash);
    for (; slots[slot + 1] !== 0; slot = nextSlot(slots, slot)) {
      const name = slots[slot + 1] - 1;
      if (slots[slot] === hash && this.isSpelled(name, bytes, start, end)) return name;
    }
    for (let at = start; at < end; at++) this.spellings.push(bytes[at]);
    this.starts.push(this.spellings.length);
    slots[slot] = hash;
    slots[slot + 1] = this.count;
    if (4 * this.count > slots.length) this.grow();
    return this.count - 1;
  }

  toStrings(): string[] {
    const bytes = Buffer.from(this.spellings.values.buffer);
    const starts = this.starts.values;
    return Array.from({ length: this.count }, (_, name) =>
      bytes.toString("utf8", starts[name], starts[name + 1]),
    );
  }

  private isSpelled(name: number, bytes: Uint8Array, start: number, end: number): boolean {
    const offset = this.starts.values[name] - start;
    if (this.starts.values[name + 1] !== end + offset) return false;
    const spellings = this.spellings.values;
    for (let at = start; at < end; at++) if (spellings[at + offset] !== bytes[at]) return false;
    return true;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = firstSlot(slots, old[from]);
      while (slots[slot + 1] !== 0) slot = nextSlot(slots, slot);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}

/** FNV-1a, with the high bits folded into the low ones that choose the slot. */
function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash ^ (hash >>> 15);
}

function firstSlot(slots: Int32Array, hash: number): number {
  return (hash << 1) & (slots.length - 1);
}

function nextSlot(slots: Int32Array, slot: number): number {
  return (slot + 2) & (slots.length - 1);
}
