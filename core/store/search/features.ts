/** What `--has` can ask for. */
export const FEATURES = [
  "photo",
  "video",
  "file",
  "voice",
  "link",
  "poll",
  "sticker",
  "contact",
  "location",
  "forward",
  "attachment",
] as const;

export type Feature = typeof FEATURES[number];
