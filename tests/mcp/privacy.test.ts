import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ChatList } from "../../core/policy/chat-lists.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { sandbox } from "../support/sandbox.ts";
import { agent, GENERATIONS, pagesOf } from "./agent.ts";

const { codes, news, ivan, family } = DEMO.chats;

for (const generation of GENERATIONS) {
  describe(`P12 Agents do not see everything, protocol ${generation}`, () => {
    it("loses a chat from every answer once it is hidden", async (t) => {
      const box = await sandbox(t);
      const reader = await agent(t, box, { generation, switches: { allowSend: true } });
      async function everything(): Promise<string[]> {
        const { contents } = await reader.client.readResource({ uri: `max://chat/${family}` });
        return [
          await reader.read("inbox"),
          (await pagesOf(reader, "review", { sinceTime: "2d" })).join(),
          await reader.read("chats_list"),
          await reader.read("messages_search", { query: "горячую воду" }),
          contents[0].text,
          JSON.stringify(await reader.client.listResources()),
        ];
      }
      const traces = /Новости района|отключат|70000000000007/;
      for (const answer of await everything()) assert.match(answer, traces);
      new ChatList(box.data.facts, "hidden").add([news]);
      for (const answer of await everything()) assert.doesNotMatch(answer, traces);

      const message = box.max.world.chats[news]!.messages[0]!.id;
      for (const chat of [news, "Новости"]) {
        assert.equal((await reader.fails("messages_list", { chat })).code, "not_found");
      }
      assert.equal((await reader.fails("messages_forward", { chat: news, message, to: "0" })).code, "not_found");
      await assert.rejects(reader.client.readResource({ uri: `max://chat/${news}` }), /not found/i);
    });

    it("masks codes, finds none by search and forwards none, while prices stay", async (t) => {
      const box = await sandbox(t);
      const { read, fails } = await agent(t, box, { generation, switches: { allowSend: true } });
      const answers = [
        await read("messages_list", { chat: codes }),
        await read("inbox"),
        await read("messages_search", { query: "Госуслуги" }),
      ];
      for (const answer of answers) {
        assert.match(answer, /Код для входа/);
        assert.doesNotMatch(answer, /482913/);
      }
      for (const query of ["482913", "482*"]) assert.doesNotMatch(await read("messages_search", { query }), /Код для/);
      await fails("messages_forward", {
        chat: codes,
        message: box.max.world.chats[codes]!.messages.at(-1)!.id,
        to: "0",
      });
      assert.deepEqual(box.max.writes, []);
      assert.match(await read("messages_list", { chat: ivan }), /180 000 ₽/);
    });
  });
}
