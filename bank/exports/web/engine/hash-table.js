/**
 * This is an open-addressing hash table of positions, with linear probing. A key is a few 32-bit
 * words, and it is stored whole, so no hit is false.
 */
export class HashTable {
  size = 0;
  #key;
  #cells;

  /** @param {Int32Array} key The search keeps its position here, and changes it in place. */
  constructor(key) {
    this.#key = key;
    this.#cells = new Int32Array(256 * (key.length + 1));
  }

  /** Return the current position's value, or 0 if it has none. */
  get() {
    return this.#cells[this.#find(this.#key, 0)];
  }

  /** @param {number} value It must not be 0, which marks an empty row. */
  set(value) {
    const width = this.#key.length;
    const old = this.#cells;
    if (this.size * 2 * (width + 1) > old.length) {
      this.#cells = new Int32Array(old.length * 2);
      for (let row = 0; row < old.length; row += width + 1) {
        if (old[row + width]) this.#put(old, row, old[row + width]);
      }
    }
    if (!this.#put(this.#key, 0, value)) this.size++;
  }

  /**
   * Store a value under the key at `words[start]`, and return the value that it replaced.
   * @param {Int32Array} words
   * @param {number} start
   * @param {number} value
   */
  #put(words, start, value) {
    const width = this.#key.length;
    const at = this.#find(words, start);
    const replaced = this.#cells[at];
    for (let word = 0; word < width; word++) this.#cells[at - width + word] = words[start + word];
    this.#cells[at] = value;
    return replaced;
  }

  /**
   * Return the index of the key's value, or of the empty cell where it would go.
   * @param {Int32Array} words
   * @param {number} start
   */
  #find(words, start) {
    const width = this.#key.length;
    const cells = this.#cells;
    const lastRow = cells.length / (width + 1) - 1;
    let hash = 0;
    for (let word = 0; word < width; word++) {
      hash = Math.imul(hash ^ words[start + word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (; ; hash++) {
      const row = (hash & lastRow) * (width + 1);
      let same = 0;
      while (same < width && cells[row + same] === words[start + same]) same++;
      if (same === width || !cells[row + width]) return row + width;
    }
  }
}
