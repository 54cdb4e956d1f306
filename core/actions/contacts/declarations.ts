export const CONTACT_ACTIONS = [] as const;
