/**
 * Runs a script that is not a module.
 * @param {string} url
 */
export function loadScript(url) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement('script'), {src: url, onload: resolve});
    script.onerror = () => reject(new Error(`cannot load ${url}`));
    document.head.append(script);
  });
}
