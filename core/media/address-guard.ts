/** Which addresses a link chosen by someone else may lead to. Nothing here touches the network. */
import ipaddr from "ipaddr.js";
import { MaxError } from "../errors.ts";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
const SIX_TO_FOUR = ipaddr.parseCIDR("2002::/16");

/** An IPv4 address inside an IPv6 one is judged as itself, since that is where the packets end up. */
function destination(address: string): ipaddr.IPv4 | ipaddr.IPv6 {
  const parsed = ipaddr.process(address);
  if (parsed.kind() === "ipv4") return parsed;
  const start = parsed.match(NAT64) ? 12 : parsed.match(SIX_TO_FOUR) ? 2 : undefined;
  return start === undefined ? parsed : ipaddr.fromByteArray(parsed.toByteArray().slice(start, start + 4));
}

/** `own` are this machine's addresses, which may be public ones. */
export function isPublicAddress(address: string, own: readonly string[] = []): boolean {
  if (!ipaddr.isValid(address)) return false;
  const target = destination(address);
  return target.range() === "unicast" && (target.kind() === "ipv4" || target.match(GLOBAL_IPV6)) &&
    !own.some((each) => destination(each).toString() === target.toString());
}

/** The host of a URL as an address, unless it is a name. */
export function literalAddress(url: URL): string | undefined {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(host) ? host : undefined;
}

/** The one exception to the guard: a stand-in on loopback serves its files from the origin of its endpoint. */
export function isLoopbackEndpointOrigin(url: URL, endpoint: string | undefined): boolean {
  if (endpoint === undefined || url.origin !== new URL(endpoint.replace(/^ws/, "http")).origin) return false;
  const address = literalAddress(url);
  return address === undefined ? url.hostname === "localhost" : ipaddr.process(address).range() === "loopback";
}

/** The link itself is left out: it is signed, so whoever reads it has the file. */
export function refusedAddress(reason: string): MaxError {
  return new MaxError("permission_error", `The file's address ${reason}, so it was not opened.`, {
    hint:
      "Files travel only over https, to and from public hosts. A VPN that hands out private addresses can cause this.",
  });
}
