// The public types of embed.js, which the build copies to dist/embed.d.ts.

/** The attributes of `<catscan-view>`. Each is also a property of the same name, and can be changed at any time. */
export interface CatscanViewAttributes {
  /** The URL of a binary, an archive or a scene. */
  src?: string;
  /** A scene, as JSON, a share link, or the `scene` field of one. A child `<script type="application/json">` does the same. */
  scene?: string;
  /** The number of a lesson, from 1. */
  lesson?: number;

  /** The class to draw. The default is that of the worst finding. */
  "class-name"?: string;
  side?: "instance" | "class";
  /** The version of objc4. */
  runtime?: "756.2" | "779.1" | "781.2" | "818.2" | "951.1";
  /** The step, from 1. */
  step?: number;
  /** Any other field of the full page's URL fragment, as in `mode=send&selector=whoami`. */
  view?: string;

  /** The default follows the reader's system. */
  theme?: "light" | "dark" | "auto";
  /** A language tag such as `en` or `zh-CN`. The default is the `lang` of the text around the element. */
  language?: string;
  /** Any of `classes`, `diagram` and `findings`, with spaces between. The default is `diagram`. */
  panes?: string;
  /** The URL of the full page. The default is catscan.html beside embed.js. */
  page?: string;
}

export interface CatscanView extends HTMLElement, CatscanViewAttributes {
  /** Child content is shown unless this is `ready`. The element fires `catscan-status` when it changes. */
  readonly status: "waiting" | "loading" | "ready" | "failed";
}

declare global {
  interface HTMLElementTagNameMap {
    "catscan-view": CatscanView;
  }
  interface HTMLElementEventMap {
    "catscan-status": Event;
  }
}
