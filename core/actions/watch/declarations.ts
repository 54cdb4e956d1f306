export const WATCH_ACTIONS = [] as const;
