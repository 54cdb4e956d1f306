export const REVIEW_ACTIONS = [] as const;
