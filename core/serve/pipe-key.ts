/** Both ends of a named pipe prove that they can read the owner's state folder, before either says anything else. */
import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import type { Socket } from "node:net";

const BYTES = 32;
const PATIENCE_MS = 10_000;

/** Gives the socket back, or closes it and throws. */
export async function authenticate(socket: Socket, key: string, role: "client" | "server"): Promise<Socket> {
  const proof = (of: string, challenge: Buffer) => createHmac("sha256", key).update(of).update(challenge).digest();
  const stop = new AbortController();
  const giveUp = () => stop.abort();
  const timer = setTimeout(giveUp, PATIENCE_MS);
  socket.once("close", giveUp).once("end", giveUp);
  async function take(): Promise<Buffer> {
    for (;;) {
      const bytes: Buffer | null = socket.read(BYTES);
      if (bytes !== null) return bytes;
      await once(socket, "readable", stop);
    }
  }
  async function verify(challenge: Buffer): Promise<void> {
    if (!timingSafeEqual(await take(), proof(role === "client" ? "server" : "client", challenge))) {
      throw new Error("The other end of the pipe does not know the key.");
    }
  }

  try {
    const ours = randomBytes(BYTES);
    socket.write(ours);
    const theirs = await take();
    // The server proves nothing to a stranger, who could otherwise pass its proof on.
    if (role === "server") await verify(ours);
    socket.write(proof(role, theirs));
    if (role === "client") await verify(ours);
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
    socket.off("close", giveUp).off("end", giveUp);
  }
}
