export const SPEECH_ACTIONS = [] as const;
