/** Hands a file to the browser's downloads. */
export function save(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  // The download starts after this task.
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** Safari's canvas holds at most this many pixels. */
const maxPixels = 4096 * 4096;

export interface Picture {
  svg: string;
  width: number;
  height: number;
}

/** Paints a standalone SVG at twice its size, or as large as a canvas allows. */
async function toPng({ svg, width, height }: Picture): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(2, Math.sqrt(maxPixels / (width * height)));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  // Chromium puts toBlob off until the page is idle, which can take a second.
  const [, base64] = canvas.toDataURL().split(",");
  if (!base64) throw new Error("PNG");
  return new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
}

/** Turns a standalone SVG into a file called `name` plus the format's extension. */
export async function pictureFile(picture: Picture, name: string, format: "svg" | "png"): Promise<File> {
  const [content, type] = format === "svg" ? [picture.svg, "image/svg+xml"] : [await toPng(picture), "image/png"];
  return new File([content], `${name}.${format}`, { type });
}
