// Turns what the browser hands over, from a picker, a drop or the clipboard, into sources.
import type { Source } from "../engine/engine.ts";

const single = (file: File): Source => ({ name: file.name, files: [{ path: file.name, blob: file }] });

/** A picker gives files, or a folder as the files under it. */
export function fromPicker(files: File[]): Source[] {
  const [folder] = files[0]?.webkitRelativePath.split("/") ?? [];
  if (!folder) return files.map(single);
  return [{ name: folder, files: files.map((blob) => ({ path: blob.webkitRelativePath, blob })) }];
}

/** Gives pasted text as a file if it may be a console log. What is pasted into a field belongs to that field. */
export function fromPaste(event: ClipboardEvent): Source[] | undefined {
  const [target] = event.composedPath();
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const inField = target instanceof HTMLElement && target.matches(":read-write");
  if (inField || !/objc\[|REPLACED: |IMAGES: |LOAD: |is implemented in both/.test(text)) return undefined;
  return [single(new File([text], "pasted.log"))];
}

type Handle = FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<Handle> });
type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle | null> };

/** Must be called during the drop event: afterwards the browser empties the transfer. */
export function fromDrop(transfer: DataTransfer): Promise<Source[]> {
  const sources = [...transfer.items].flatMap((item: Item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) {
      const file = item.getAsFile();
      return file ? Promise.resolve(single(file)) : [];
    }
    // On file://, Chromium cannot list an entry. Elsewhere entries are better: handles refuse system folders.
    const { name } = entry;
    const handle = location.protocol === "file:" ? item.getAsFileSystemHandle?.() : undefined;
    const listed = handle ? granted(handle).then((folder) => filesOfHandle(folder, name)) : filesOfEntry(entry, name);
    return listed.then((files) => ({ name, files }));
  });
  return Promise.all(sources);
}

/** Chromium withholds the handle of a folder in a place such as ~/Library, and gives no error. */
async function granted(handle: Promise<Handle | null>): Promise<Handle> {
  const folder = await Promise.race([handle, new Promise<null>((resolve) => setTimeout(resolve, 1500, null))]);
  if (!folder) throw new DOMException("", "NotAllowedError");
  return folder;
}

async function filesOfHandle(handle: Handle, path: string): Promise<Source["files"]> {
  if (handle.kind === "file") return [{ path, blob: await handle.getFile() }];
  const children: Handle[] = [];
  for await (const child of handle.values()) children.push(child);
  return (await Promise.all(children.map((child) => filesOfHandle(child, `${path}/${child.name}`)))).flat();
}

async function filesOfEntry(entry: FileSystemEntry, path: string): Promise<Source["files"]> {
  if (entry.isFile) {
    return [{ path, blob: await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Source["files"][] = [];
  for (;;) {
    // A reader gives a folder's entries a hundred at a time.
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map((child) => filesOfEntry(child, `${path}/${child.name}`)))));
  }
}
