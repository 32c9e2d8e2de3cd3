/** What late.js exports, once it has run. That is before the Go program does. */
declare const tokenrateLate: typeof import("./late.js");
