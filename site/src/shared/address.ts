/** The start of an address that was typed without its scheme: a domain, an IP address or localhost, and perhaps a port. */
const bareHost = /^(\/\/)?(localhost|(\d+\.){3}\d+|([\p{L}\d-]+\.)+(?!html?\b|js\b)\p{L}{2,})(:\d+)?([/?#]|$)/iu;

/** Reads a web address as a browser's address bar would, and drops its password and its fragment. */
export function webAddress(typed: string): URL | undefined {
  const address = typed.trim();
  const scheme = /^(\/\/)?(localhost\b|[\d.]+([:/]|$))/i.test(address) ? "http" : "https";
  const whole = bareHost.test(address) ? `${scheme}://${address.replace(/^\/\//, "")}` : address;
  if (!/^https?:\/\//i.test(whole)) return undefined;
  try {
    return Object.assign(new URL(whole), { username: "", password: "", hash: "" });
  } catch {
    return undefined;
  }
}
