import { ProfileData } from "../../core/profile/data.ts";
import type { Invocation } from "../invocation.ts";

/** The profile's databases. Kept out of `Invocation`, so that a command which a server answers loads no SQLite. */
export function dataOf(cli: Invocation, kind = cli.profile.kind): ProfileData {
  return cli.hold(`data ${kind}`, () => new ProfileData(cli.profile.as(kind)));
}
