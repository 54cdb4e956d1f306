export const STORE_ACTIONS = [] as const;
