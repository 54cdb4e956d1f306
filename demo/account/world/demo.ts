import { emptyWorld } from "./build.ts";
import { addDemoPeople, DEMO } from "./demo-cast.ts";
import { addDemoDialogs } from "./demo-dialogs.ts";
import { addDemoGroups } from "./demo-groups.ts";
import type { World } from "./types.ts";

/** The invented account of Анна Соколова, as it stands at `now`. */
export function demoWorld(now = Date.now()): World {
  const world = emptyWorld({ me: DEMO.me, token: DEMO.token });
  addDemoPeople(world, now);
  addDemoDialogs(world, now);
  addDemoGroups(world, now);
  const { work, design, dmitry } = DEMO.chats;
  world.folders.push({
    id: "0b6f3c52-7e1d-4a98-b2c4-5d8e9f10a376",
    title: "Работа",
    include: [work, design, dmitry],
    filters: [],
    options: [],
    updateTime: now,
  });
  world.sessions.push({ client: "MAX Android", info: "Pixel 8", location: "Россия, Москва", time: now - 600_000 });
  return world;
}
