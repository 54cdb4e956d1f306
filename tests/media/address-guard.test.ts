import assert from "node:assert/strict";
import type { LookupAddress } from "node:dns";
import { request, type RequestListener } from "node:http";
import { text } from "node:stream/consumers";
import { describe, it } from "node:test";
import fc from "fast-check";
import { isLoopbackEndpointOrigin, isPublicAddress } from "../../core/media/address-guard.ts";
import { download } from "../../core/media/download.ts";
import type { Network } from "../../core/media/exchange.ts";
import { upload } from "../../core/media/upload.ts";
import { memoryFile, withHost } from "./support.ts";

const PUBLIC = "93.184.216.34";
const words = (list: string) => list.trim().split(/\s+/);

describe("P20 the address classifier", () => {
  it("refuses this machine, private networks and reserved ranges", () => {
    const refused = words(`
      0.0.0.0 0.1.2.3 127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1
      192.0.0.8 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fec0::1 fc00::1 fd12::1
      ff02::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::7f00:1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:c0a8:101::1
      2001::1 2001:db8::1 not-an-address`);
    assert.deepEqual(refused.filter((address) => isPublicAddress(address)), []);
  });

  it("allows public addresses, unless they are this machine's own", () => {
    const allowed = words(`${PUBLIC} 172.32.0.1 100.128.0.1 2a00:1148::1 ::ffff:${PUBLIC} 64:ff9b::5db8:d822`);
    assert.deepEqual(allowed.filter((address) => !isPublicAddress(address, ["127.0.0.1", "::1"])), []);
    assert.equal(isPublicAddress(`::ffff:${PUBLIC}`, [PUBLIC]), false);
  });

  it("judges IPv4 inside IPv6 as itself", () => {
    const property = fc.property(fc.ipV4(), (address) => {
      const hex = Buffer.from(address.split(".").map(Number)).toString("hex").replace(/^..../, "$&:");
      for (const wrapped of [`::ffff:${hex}`, `64:ff9b::${hex}`, `2002:${hex}::1`]) {
        assert.equal(isPublicAddress(wrapped), isPublicAddress(address));
      }
    });
    fc.assert(property, { seed: 20, numRuns: 300 });
  });

  it("exempts only the very origin of an endpoint on loopback", () => {
    const exempt = (url: string, endpoint?: string) => isLoopbackEndpointOrigin(new URL(url), endpoint);
    assert.ok(exempt("http://127.0.0.1:81/a", "ws://127.0.0.1:81/websocket"));
    assert.ok(exempt("http://[::1]:81/a", "http://[::1]:81"));
    assert.ok(!exempt("http://127.0.0.1:82/a", "ws://127.0.0.1:81"));
    assert.ok(!exempt("http://127.0.0.1:81@10.0.0.1/a", "ws://127.0.0.1:81"));
    assert.ok(!exempt("https://files.test/a", "wss://files.test"));
    assert.ok(!exempt("http://127.0.0.1:81/a"));
  });
});

/** Names resolve by a table, and whatever is dialled is answered by the test's own listener. */
function fakeNetwork(origin: string): Network & { dialled: string[] } {
  const table: Record<string, string[]> = { "files.test": [PUBLIC], "mixed.test": [PUBLIC, "10.0.0.1"] };
  const dialled: string[] = [];
  return {
    dialled,
    timeoutMs: 30_000,
    resolve(host) {
      const addresses = table[host] ?? ["192.168.0.1"];
      // A second look-up of the same name would lead somewhere private.
      delete table[host];
      return Promise.resolve(addresses.map((address) => ({ address, family: 4 })));
    },
    dial(url, { method, headers, lookup }) {
      lookup!(url.hostname, { all: true }, (_, found) => dialled.push((found as LookupAddress[])[0]!.address));
      return request(origin + url.pathname + url.search, { method, headers, agent: false });
    },
  };
}

describe("P20 the guard on transfers", () => {
  const host: RequestListener = (request, response) => {
    const location = new URL(request.url!, "http://host").searchParams.get("to");
    request.resume().on("end", () => location ? response.writeHead(302, { location }).end() : response.end("content"));
  };
  const read = (url: string, network: Network) => download(url, { network }, ({ bytes }) => text(bytes));
  const refused = words(`
    http://files.test/a file:///a ftp://files.test/a https://inner.test/a https://mixed.test/a https://localhost/a
    https://127.0.0.1/a https://2130706433/a https://0x7f.1/a https://[::1]/a https://[::ffff:10.0.0.1]/a`);

  it("dials the address that it checked", () =>
    withHost(host, async (origin) => {
      const network = fakeNetwork(origin);
      assert.equal(await read("https://files.test/a", network), "content");
      assert.deepEqual(network.dialled, [PUBLIC]);
    }));

  it("dials nothing for a refused download or upload", () =>
    withHost(host, async (origin) => {
      for (const url of refused) {
        const [down, up] = [fakeNetwork(origin), fakeNetwork(origin)];
        await assert.rejects(read(url, down), { code: "permission_error" }, url);
        await assert.rejects(upload(url, memoryFile("a", "x"), { network: up }), { code: "permission_error" }, url);
        assert.deepEqual([down.dialled, up.dialled], [[], []]);
      }
    }));

  it("checks each redirect, also to a name that has passed before", () =>
    withHost(host, async (origin) => {
      for (const url of [...refused, "https://files.test/again"]) {
        const network = fakeNetwork(origin);
        const link = `https://files.test/?to=${encodeURIComponent(url)}`;
        await assert.rejects(read(link, network), { code: "permission_error" }, url);
        assert.deepEqual(network.dialled, [PUBLIC]);
      }
    }));

  it("does not let a loopback endpoint redirect to another port", () =>
    withHost(() => assert.fail("the other port was reached"), (other) =>
      withHost(host, async (endpoint) => {
        const network = { endpoint, timeoutMs: 30_000 };
        assert.equal(await read(`${endpoint}/?to=/a`, network), "content");
        await assert.rejects(read(`${endpoint}/?to=${other}`, network), { code: "permission_error" });
      })));
});
