import type { CONTACT_ACTIONS } from "../../core/actions/contacts/declarations.ts";
import type { Renderers } from "../command.ts";

export const renderers: Renderers<typeof CONTACT_ACTIONS> = {};
