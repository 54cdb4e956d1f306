import { demand, refuse } from "../refusal.ts";
import { str } from "../wire/checks.ts";
import { newToken } from "../world/build.ts";
import { presentProfile } from "../world/present.ts";
import type { World } from "../world/types.ts";
import { type Context, operation, type Track } from "./operation.ts";

/** The account's token, or a new one if all were revoked. */
export function issueToken(world: World): string {
  if (world.tokens.length === 0) world.tokens.push(newToken());
  return world.tokens.at(-1)!;
}

function liveTrack({ tracks }: Context, trackId: string): Track {
  const track = tracks.get(trackId);
  return track && track.expiresAt > Date.now() ? track : refuse("track.not.found");
}

function loggedIn({ world, tracks }: Context, trackId: string): object {
  tracks.delete(trackId);
  return { tokenAttrs: { LOGIN: { token: issueToken(world) } }, profile: presentProfile(world) };
}

export const qrLoginOperations = [
  operation({
    opcode: 288,
    phase: "greeted",
    request: {},
    answer(_request, { tracks, readings }) {
      const trackId = crypto.randomUUID();
      const qrLink = `https://max.ru/:auth/${crypto.randomUUID()}`;
      const expiresAt = Date.now() + readings.qrLifetimeMs;
      tracks.set(trackId, { qrLink, expiresAt, step: "shown" });
      return { qrLink, trackId, pollingInterval: readings.qrPollingMs, ttl: readings.qrLifetimeMs, expiresAt };
    },
  }),
  operation({
    opcode: 289,
    phase: "greeted",
    request: { trackId: str },
    answer({ trackId }, context) {
      const { expiresAt, step } = liveTrack(context, trackId);
      return { status: { expiresAt, loginAvailable: step === "scanned" || undefined } };
    },
  }),
  operation({
    opcode: 291,
    phase: "greeted",
    request: { trackId: str },
    answer({ trackId }, context) {
      const track = liveTrack(context, trackId);
      demand(track.step === "scanned", "291 came before loginAvailable");
      const { password } = context.world;
      if (!password) return loggedIn(context, trackId);
      const challengeId = crypto.randomUUID();
      context.tracks.delete(trackId);
      context.tracks.set(challengeId, { ...track, step: "password" });
      return { tokenAttrs: {}, passwordChallenge: { trackId: challengeId, config: {}, hint: password.hint } };
    },
  }),
  operation({
    opcode: 115,
    phase: "greeted",
    request: { trackId: str, password: str },
    answer({ trackId, password }, context) {
      demand(liveTrack(context, trackId).step === "password", "115 needs the trackId of the challenge");
      if (password === context.world.password?.text) return loggedIn(context, trackId);
      return context.readings.wrongPassword === "error" ? refuse("password2fa.wrong") : { error: "password2fa.wrong" };
    },
  }),
];
