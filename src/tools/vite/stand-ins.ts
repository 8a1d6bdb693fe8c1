// Lets a module that was written for the browser run in Node, far enough to declare its tasks.

/** Globals that Node lacks, and those that would start work which outlives the module's run. */
const BROWSER_GLOBALS = `
  window self document navigator location history screen localStorage sessionStorage indexedDB customElements
  devicePixelRatio innerWidth innerHeight matchMedia getComputedStyle addEventListener removeEventListener postMessage
  requestAnimationFrame cancelAnimationFrame requestIdleCallback setTimeout setInterval fetch XMLHttpRequest WebSocket
  EventSource Worker SharedWorker BroadcastChannel Image ImageData Audio AudioContext OffscreenCanvas Path2D DOMMatrix DOMPoint DOMRect
  DOMParser FontFace createImageBitmap ResizeObserver MutationObserver IntersectionObserver Node Element HTMLElement
  HTMLCanvasElement HTMLImageElement HTMLInputElement`
  .trim()
  .split(/\s+/);

/** Can be read, written, called, constructed and extended, and does nothing. */
export const standIn: object = new Proxy(function () {}, {
  get(_target, key, receiver: unknown) {
    if (key === Symbol.toPrimitive) return (hint: string) => (hint === 'string' ? '' : 0);
    if (key === Symbol.iterator) return function* () {};
    if (key === 'prototype') return Object.prototype;
    // With a `then`, awaiting it would never end. So `fetch(…).then(…)` gets one that only answers.
    if (key === 'then') return receiver === standIn ? then : undefined;
    return typeof key === 'symbol' ? undefined : standIn;
  },
  set: () => true,
  has: () => true,
  apply: () => standIn,
  construct: () => standIn,
});

/** What awaiting the stand-in gives. It has no `then` itself. */
export const awaitedStandIn: object = Object.create(standIn);

/** Calls back only the engine's own function, which is how `await` asks. */
function then(callback: unknown): object {
  if (typeof callback === 'function' && callback.name === '' && String(callback).includes('[native code]')) {
    callback(awaitedStandIn);
  }
  return standIn;
}

/** Code for Vite's module runner, in which the browser's globals are `value`. The lines keep their numbers. */
export function withStandIns(code: string, value: string): string {
  const declarations = BROWSER_GLOBALS.map((name) => `${name} = ${value}`).join(', ');
  return `const ${declarations}; return (async () => {${code}\n})();`;
}
