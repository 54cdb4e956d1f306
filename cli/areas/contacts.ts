import { CONTACT_ACTIONS } from "../../core/actions/contacts/declarations.ts";
import type { Area } from "../command.ts";

export const CONTACTS_AREA: Area = {
  actions: CONTACT_ACTIONS,
  renderers: async () => (await import("../render/contacts.ts")).renderers,
};
