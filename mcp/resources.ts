import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import type { CallOptions } from "../core/actions/client.ts";
import type { List } from "../core/actions/list.ts";
import { toMaxError } from "../core/errors.ts";
import { cleanLine } from "../core/text/clean.ts";
import type { Chat } from "../core/view/values.ts";
import type { Toolbox } from "./toolbox.ts";
import { DATA_WARNING } from "./tools.ts";

const CHAT_URI = /^max:\/\/chat\/(-?\d+)$/;
const mimeType = "text/plain";

export function serveResources(server: Server, toolbox: Toolbox, options: CallOptions): void {
  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: [{
      name: "chat",
      uriTemplate: "max://chat/{id}",
      description: "A chat's latest messages",
      mimeType,
    }],
  }));

  // Clients ask for this at every start, so it comes from the archive and costs no login.
  server.setRequestHandler("resources/list", async () => {
    const list = (await toolbox.offered()).get("chats_list");
    const chats = list &&
      await toolbox.call(list, {}, { offline: true }).catch(() => undefined) as List<Chat> | undefined;
    const resources = chats?.items.map(({ id, title }) => ({
      uri: `max://chat/${id}`,
      name: cleanLine(title),
      mimeType,
    }));
    return { resources: resources ?? [] };
  });

  server.setRequestHandler("resources/read", async ({ params: { uri } }, { mcpReq: { signal } }) => {
    const chat = CHAT_URI.exec(uri)?.[1];
    const list = (await toolbox.offered()).get("messages_list");
    if (chat === undefined || !list) throw new ResourceNotFoundError(uri);
    try {
      const { content } = await toolbox.use(list, { chat }, { ...options, signal });
      const texts = content.flatMap((block) => block.type === "text" ? block.text : []);
      return { contents: [{ uri, mimeType, text: [`From messages_list. ${DATA_WARNING}`, ...texts].join("\n") }] };
    } catch (thrown) {
      const { code, message, details } = toMaxError(thrown);
      if (code === "not_found") throw new ResourceNotFoundError(uri);
      throw new ProtocolError(ProtocolErrorCode.InternalError, cleanLine(`${message} ${details.hint ?? ""}`));
    }
  });
}
