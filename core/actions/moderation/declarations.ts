export const MODERATION_ACTIONS = [] as const;
