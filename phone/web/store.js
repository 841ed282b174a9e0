// The games database between visits. SQLite works on a file in memory, and each change to that
// file goes to IndexedDB in one transaction, before it is shown. So a tab that is killed leaves
// the file as it was before a tap or after it. A lock lets one tab at a time read and write.

const CHUNK = 1 << 15;
const HEADER = 100; // bytes of an SQLite file, which count its changes

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) => reject(event.target.error ?? new DOMException("", "AbortError"));
  });
const same = (one, other) => indexedDB.cmp(one.slice(), other.slice()) === 0;

export class Store {
  constructor(FS, path) {
    Object.assign(this, { FS, path, saved: new Uint8Array() });
    FS.mkdirTree(path.replace(/\/[^/]*$/, ""));
    FS.writeFile(path, this.saved);
  }

  // `work` is given the name of an error if it must not write. It runs again if saving fails.
  transaction(work) {
    return navigator.locks.request("znif-games", async () => {
      let db;
      try {
        const opening = indexedDB.open("znif-games");
        opening.onupgradeneeded = () => opening.result.createObjectStore("chunks");
        await this.load((db = await settled(opening)));
      } catch (error) {
        db?.close();
        return work(error.name);
      }
      try {
        const answer = work("");
        return await this.save(db).then(
          (has_saved) => ({ ...answer, has_saved }),
          (error) => (this.FS.writeFile(this.path, this.saved), work(error.name)),
        );
      } finally {
        db.close();
      }
    });
  }

  async load(db) {
    const chunks = db.transaction("chunks").objectStore("chunks");
    const first = await settled(chunks.get(0));
    if (!first) this.saved = new Uint8Array(); // cleared by the browser: save again what is here
    if (!first || same(first.subarray(0, HEADER), this.saved.subarray(0, HEADER))) return;
    this.saved = new Uint8Array(await new Blob(await settled(chunks.getAll())).arrayBuffer());
    this.FS.writeFile(this.path, this.saved);
  }

  async save(db) {
    const [header, file] = [new Uint8Array(HEADER), this.FS.open(this.path, "r")];
    const size = this.FS.read(file, header, 0, HEADER, 0);
    this.FS.close(file);
    if (same(header.subarray(0, size), this.saved.subarray(0, HEADER))) return false;
    const now = this.FS.readFile(this.path);
    const writing = db.transaction("chunks", "readwrite", { durability: "strict" });
    const [chunks, done] = [writing.objectStore("chunks"), settled(writing)];
    try {
      for (let at = 0; at < now.length; at += CHUNK) {
        const chunk = now.slice(at, at + CHUNK);
        if (!same(chunk, this.saved.subarray(at, at + CHUNK))) chunks.put(chunk, at / CHUNK);
      }
      chunks.delete(IDBKeyRange.lowerBound(Math.ceil(now.length / CHUNK)));
    } catch (error) {
      done.catch(() => {});
      writing.abort();
      throw error;
    }
    await done;
    this.saved = now;
    return true;
  }
}
