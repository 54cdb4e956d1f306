/** The profile, sessions and folders. */
import { demand, refuse } from "../refusal.ts";
import { id, int, list, oneOf, optional, str, unsigned } from "../wire/checks.ts";
import { mediaPath } from "../world/attachments.ts";
import { newToken } from "../world/build.ts";
import { presentProfile } from "../world/present.ts";
import type { World } from "../world/types.ts";
import { uploadedPhoto } from "./media.ts";
import { operation } from "./operation.ts";
import { UUID } from "./session.ts";

const LONGEST_FOLDER_TITLE = 20;

const folderState = ({ folders }: World) => ({ foldersOrder: folders.map(({ id }) => id), folderSync: Date.now() });

export const accountOperations = [
  operation({
    opcode: 16,
    writes: true,
    request: {
      firstName: str,
      lastName: optional(str),
      description: optional(str),
      photoToken: optional(str),
      avatarType: optional(oneOf("USER_AVATAR")),
    },
    answer({ firstName, lastName, description, photoToken, avatarType }, context) {
      const me = context.world.people[context.world.me]!;
      demand(firstName, "firstName is empty");
      demand(!photoToken || avatarType, "photoToken goes with avatarType");
      if (photoToken) {
        const upload = uploadedPhoto(context, photoToken);
        demand(upload.forProfile, "a profile photo needs a slot with profile: true");
        me.baseUrl = mediaPath(upload.id);
      }
      me.names = [{ type: "ONEME", name: firstName, firstName, lastName }];
      if (description !== undefined) me.description = description;
      const answer = { profile: presentProfile(context.world) };
      context.push(159, answer);
      return answer;
    },
  }),
  operation({ opcode: 96, request: {}, answer: (_request, { world }) => ({ sessions: world.sessions }) }),
  operation({
    opcode: 97,
    writes: true,
    request: {},
    answer(_request, { world, readings }) {
      world.sessions = world.sessions.filter(({ current }) => current);
      if (!readings.endSessionsRotatesToken) return;
      world.tokens = [newToken()];
      return { token: world.tokens[0] };
    },
  }),
  operation({
    opcode: 272,
    request: { folderSync: unsigned },
    answer: ({ folderSync }, { world }) => ({
      folders: world.folders.filter(({ updateTime }) => updateTime >= folderSync),
      ...folderState(world),
    }),
  }),
  operation({
    opcode: 274,
    writes: true,
    request: {
      id: str,
      title: str,
      include: optional(list(id)),
      filters: list(int),
      options: list(int),
      favorites: optional(list(id)),
    },
    answer(request, { world, push }) {
      if (request.title.length > LONGEST_FOLDER_TITLE) refuse("folder.validation.title.too-long");
      const index = world.folders.findIndex(({ id }) => id === request.id);
      demand(index >= 0 || UUID.test(request.id), "a new folder takes a UUID");
      const folder = { ...request, updateTime: Date.now() };
      world.folders[index >= 0 ? index : world.folders.length] = folder;
      push(277, { folder, ...folderState(world) });
      return { folder, ...folderState(world) };
    },
  }),
  operation({
    opcode: 276,
    writes: true,
    request: { folderIds: list(str, 1) },
    answer({ folderIds }, { world, push }) {
      world.folders = world.folders.filter(({ id }) => !folderIds.includes(id));
      push(277, folderState(world));
    },
  }),
];
